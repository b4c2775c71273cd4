// The verifier accepts these. They must end a run, and not the validator.
// RUN: mlir-ext-check %s --pipeline='builtin.module(canonicalize)' --native=false --allow-unchecked 2>&1 | FileCheck %s
// CHECK: faults: 0, functions that agree: 0 {{.*}} unchecked: 3

!huge = !llvm.array<18446744073709551615 x f32>

func.func @more_fields_than_steps(%pair: !llvm.struct<(!huge, !huge, !huge)>, %x: f32) -> f32 {
  %dead = arith.negf %x : f32
  return %x : f32
}

func.func @lane_past_both_vectors(%v: vector<1xf32>) -> vector<1xf32> {
  %r = llvm.shufflevector %v, %v [2] : vector<1xf32>
  %dead = llvm.fneg %v : vector<1xf32>
  return %r : vector<1xf32>
}

func.func @negative_dimension(%t: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(-5) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %dead = tensor.empty() : tensor<2xf32>
  return %r : tensor<?xf32>
}
