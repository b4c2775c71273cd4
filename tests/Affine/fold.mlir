// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | same-behavior %s - | FileCheck %s --implicit-check-not=affine.for

func.func private @see(index)

// CHECK-LABEL: @never_runs
func.func @never_runs(%a: index, %n: index) -> index {
  %r = affine.for %i = max affine_map<()[n] -> (n, 9)>()[%n] to min affine_map<()[n] -> (n * 2, 9)>()[%n]
      iter_args(%x = %a) -> index {
    func.call @see(%i) : (index) -> ()
    affine.yield %i : index
  }
  affine.for %i = %n to %n {
    func.call @see(%i) : (index) -> ()
  }
  return %r : index
}

// CHECK-LABEL: @rotates
func.func @rotates(%a: i8, %b: i8, %c: i8) -> (i8, i8, i8) {
  %r:3 = affine.for %i = 0 to 1001 iter_args(%x = %a, %y = %b, %z = %c) -> (i8, i8, i8) {
    affine.yield %y, %z, %x : i8, i8, i8
  }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}

// CHECK-LABEL: @shifts_in_the_induction_variable
func.func @shifts_in_the_induction_variable(%a: index) -> (index, index) {
  %r:2 = affine.for %i = -5 to 20 step 7 iter_args(%x = %a, %y = %a) -> (index, index) {
    affine.yield %y, %i : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @bounds_a_constant_apart
func.func @bounds_a_constant_apart(%a: i8, %b: i8, %n: index) -> i8 {
  %r:2 = affine.for %i = %n to affine_map<()[n] -> (n + 5)>()[%n] iter_args(%x = %a, %y = %b) -> (i8, i8) {
    affine.yield %y, %x : i8, i8
  }
  return %r#0 : i8
}

// CHECK-LABEL: @span_beyond_64_bits
func.func @span_beyond_64_bits(%a: i8, %b: i8) -> i8 {
  %r = affine.for %i = -7000000000000000000 to 7000000000000000000 step 3000000000000000000
      iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  return %r : i8
}

// CHECK-LABEL: @last_value_under_symbolic_bounds
func.func @last_value_under_symbolic_bounds(%a: index, %m: index, %n: index) -> index {
  %r = affine.for %i = %m to %n step 3 iter_args(%x = %a) -> index {
    affine.yield %i : index
  }
  return %r : index
}

// CHECK-LABEL: @invariant_iter_arg
// CHECK: affine.for %{{[a-z0-9]+}} = 0 to 3 {
func.func @invariant_iter_arg(%a: index) -> index {
  %r = affine.for %i = 0 to 3 iter_args(%x = %a) -> index {
    func.call @see(%x) : (index) -> ()
    affine.yield %x : index
  }
  return %r : index
}

// CHECK-LABEL: @loops_that_stay
// CHECK-COUNT-3: affine.for
func.func @loops_that_stay(%a: i8, %b: i8, %n: index) -> (i8, i8) {
  %mayNotRun = affine.for %i = 0 to %n iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  %unknownParity:2 = affine.for %i = 0 to %n iter_args(%x = %a, %y = %b) -> (i8, i8) {
    affine.yield %y, %x : i8, i8
  }
  affine.for %i = 0 to 1 {
    func.call @see(%i) : (index) -> ()
  }
  return %mayNotRun, %unknownParity#0 : i8, i8
}
