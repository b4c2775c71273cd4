// An approximation passes only within the tolerance, and away from the ends of its type.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/exact %t/near --finite-inputs
// RUN: not mlir-ext-check %t/exact %t/near --finite-inputs --tolerance=1e-6
// RUN: not mlir-ext-check %t/exact %t/near --tolerance=1e-3
// RUN: mlir-ext-check %t/exact %t/near --finite-inputs --tolerance=1e-3

// The number of inputs is kept, or the reason is given.
// RUN: mlir-ext-check %t/closed --pipeline='builtin.module(canonicalize)' --inputs=100 | FileCheck %s
// CHECK: note: @f ran on 2 inputs: it takes no input

//--- exact
func.func @f(%x: f32 {user.name = "x"}) -> f32 {
  %three = arith.constant 3.0 : f32
  %r = arith.divf %x, %three : f32
  return %r : f32
}
//--- near
func.func @f(%x: f32) -> f32 {
  %third = arith.constant 0.3333 : f32
  %cap = arith.constant 1.0e30 : f32
  %p = arith.mulf %x, %third : f32
  %r = arith.minnumf %p, %cap : f32
  return %r : f32
}
//--- closed
func.func @f() -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.addi %one, %one : i32
  return %r : i32
}
