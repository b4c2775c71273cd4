// The verifier accepts these. They must end a run, and not the validator.
// RUN: mlir-ext-check %s --pipeline='builtin.module(canonicalize)' --native=false --allow-unchecked 2>&1 | FileCheck %s
// CHECK: faults: 0, functions that agree: 1 {{.*}} unchecked: 1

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
