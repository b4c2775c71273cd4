// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

func.func private @see(i8)

// CHECK-LABEL: @carried
// CHECK-NOT: arith.minsi
func.func @carried() {
  %zero = arith.constant 0 : i8
  %ten = arith.constant 10 : i8
  %limit = arith.constant 120 : i8
  %end = affine.for %i = 0 to 12 iter_args(%offset = %zero) -> i8 {
    %inside = arith.minsi %offset, %limit : i8
    func.call @see(%inside) : (i8) -> ()
    %next = arith.addi %offset, %ten : i8
    affine.yield %next : i8
  }
  %last = arith.minsi %end, %limit : i8
  func.call @see(%last) : (i8) -> ()
  return
}

// A step of 1 stops at the limit. A step of 2 can jump over it, and wrap.
// CHECK-LABEL: @while
// CHECK: scf.while
// CHECK-NOT: arith.maxsi
// CHECK: scf.while
// CHECK: arith.maxsi
func.func @while(%n: i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %first = scf.while (%i = %zero) : (i8) -> i8 {
    %more = arith.cmpi slt, %i, %n : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%i: i8):
    %same = arith.maxsi %i, %zero : i8
    func.call @see(%same) : (i8) -> ()
    %next = arith.addi %i, %one : i8
    scf.yield %next : i8
  }
  %second = scf.while (%i = %zero) : (i8) -> i8 {
    %more = arith.cmpi slt, %i, %n : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%i: i8):
    %same = arith.maxsi %i, %zero : i8
    func.call @see(%same) : (i8) -> ()
    %next = arith.addi %i, %two : i8
    scf.yield %next : i8
  }
  return
}

// Only the first guard repeats the test of its loop.
// CHECK-LABEL: @guarded
// CHECK-NOT: scf.if
// CHECK: scf.for
// CHECK: scf.if
func.func @guarded(%n: i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %some = arith.cmpi sgt, %n, %zero : i8
  scf.if %some {
    scf.for %i = %zero to %n step %one : i8 {
      func.call @see(%i) : (i8) -> ()
    }
  }
  %several = arith.cmpi sgt, %n, %one : i8
  scf.if %several {
    scf.for %i = %zero to %n step %one : i8 {
      func.call @see(%i) : (i8) -> ()
    }
  }
  return
}
