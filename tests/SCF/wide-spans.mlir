// Loops whose span does not fit their type.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | same-behavior %s - | FileCheck %s

func.func private @see(i8)

// CHECK-LABEL: @never_runs
// CHECK-NEXT: return %arg0
func.func @never_runs(%a: i8) -> i8 {
  %low = arith.constant 127 : i8
  %high = arith.constant -128 : i8
  %step = arith.constant 1 : i8
  %r = scf.for %i = %low to %high step %step iter_args(%x = %a) -> i8 : i8 {
    func.call @see(%i) : (i8) -> ()
    scf.yield %i : i8
  }
  return %r : i8
}

// CHECK-LABEL: @yields_an_outside_value
// CHECK-NEXT: return %arg1
func.func @yields_an_outside_value(%a: i8, %b: i8) -> i8 {
  %low = arith.constant -128 : i8
  %high = arith.constant 127 : i8
  %step = arith.constant 1 : i8
  %r = scf.for %i = %low to %high step %step iter_args(%x = %a) -> i8 : i8 {
    scf.yield %b : i8
  }
  return %r : i8
}

// CHECK-LABEL: @runs_twice
// CHECK: scf.for
func.func @runs_twice(%a: i8) -> i8 {
  %low = arith.constant -128 : i8
  %high = arith.constant 10 : i8
  %step = arith.constant 100 : i8
  %r = scf.for %i = %low to %high step %step iter_args(%x = %a) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}
