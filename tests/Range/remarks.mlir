// RUN: mlir-ext-opt %s --ext-range-canonicalize=remarks --verify-diagnostics
// RUN: mlir-ext-opt %s --ext-range-canonicalize='remarks budget=1' 2>&1 | FileCheck %s

func.func private @opaque() -> index

// CHECK: affine.min stays: the prover ran out of budget
func.func @f(%n: index) -> index {
  %sum = affine.for %i = 0 to %n step 4 iter_args(%x = %n) -> index {
    // expected-remark @+1 {{it is needed}}
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    affine.yield %size : index
  }
  // expected-note @+1 {{no source describes this value}}
  %id = func.call @opaque() : () -> index
  // expected-remark @+1 {{a fact is missing}}
  %r = arith.maxsi %id, %n : index
  return %r : index
}
