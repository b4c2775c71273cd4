// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

func.func private @see(i8)

// CHECK-LABEL: @may_pass_the_sign_bit
// CHECK: arith.maxsi
func.func @may_pass_the_sign_bit(%start: i8, %end: i8) attributes {ext.inputs = [array<i64: 120, -120>]} {
  %one = arith.constant 1 : i8
  scf.for unsigned %i = %start to %end step %one : i8 {
    %r = arith.maxsi %i, %start : i8
    func.call @see(%r) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @ends_below_the_sign_bit
// CHECK-NOT: arith.minui
func.func @ends_below_the_sign_bit(%start: i8) {
  %one = arith.constant 1 : i8
  %end = arith.constant 100 : i8
  scf.for unsigned %i = %start to %end step %one : i8 {
    %r = arith.minui %i, %end : i8
    func.call @see(%r) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @step_and_span_with_the_sign_bit
// CHECK-COUNT-2: call @see
func.func @step_and_span_with_the_sign_bit(%n: i8) {
  %zero = arith.constant 0 : i8
  %small = arith.constant 50 : i8
  %large = arith.constant 140 : i8
  scf.for unsigned %i = %zero to %small step %large : i8 {
    func.call @see(%i) : (i8) -> ()
  }
  %start = arith.andi %n, %small : i8
  %end = arith.addi %start, %large overflow<nuw> : i8
  scf.for unsigned %i = %start to %end step %small : i8 {
    func.call @see(%i) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @one_step_with_the_sign_bit
// CHECK-NOT: scf.for
// CHECK: call @see
// CHECK: scf.for unsigned
func.func @one_step_with_the_sign_bit() {
  %low = arith.constant 10 : i8
  %step = arith.constant 130 : i8
  %reached = arith.constant 140 : i8
  scf.for unsigned %i = %low to %reached step %step : i8 {
    func.call @see(%i) : (i8) -> ()
  }
  %beyond = arith.constant 141 : i8
  scf.for unsigned %i = %low to %beyond step %step : i8 {
    func.call @see(%i) : (i8) -> ()
  }
  return
}
