// RUN: mlir-ext-opt %s --ext-range-canonicalize=promote-single-iter | same-behavior %s - | FileCheck %s

// CHECK-LABEL: @two_insertions_into_one_output
// CHECK-NOT: scf.forall
func.func @two_insertions_into_one_output(%t: tensor<4xi8>, %a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<4xi8> {
  %r = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %out[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %b into %out[2] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}
