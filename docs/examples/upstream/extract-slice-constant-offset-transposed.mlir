// Upstream gives the new slice the type 3x1 and casts that to 1x3. TensorCastExtractSlice then takes
// the invalid cast in and turns the sizes [1, 3, 1] into [1, 1, 3], so other elements are read.
// Symptom: invalid IR.
func.func @extract_slice_constant_offset_transposed(%t: tensor<4x4x4xi32>) -> tensor<1x3xi32> {
  %c2 = arith.constant 2 : index
  %r = tensor.extract_slice %t[%c2, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// Upstream casts the 1x3 source to 3x1. That verifies, and is undefined at run time.
func.func @insert_slice_silent_transpose(%s: tensor<?x?xi32>, %t: tensor<4x4x4xi32>) -> tensor<4x4x4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = tensor.insert_slice %s into %t[0, 0, 0] [%c1, %c3, 1] [1, 1, 1] : tensor<?x?xi32> into tensor<4x4x4xi32>
  return %r : tensor<4x4x4xi32>
}

// Upstream casts 1x? to 3x1, which does not verify.
func.func @parallel_insert_slice_drops_inner_unit_dim(%t: tensor<4x4x4xi32>, %s: tensor<1x?xi32>, %n: index) -> tensor<4x4x4xi32> {
  %c3 = arith.constant 3 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<4x4x4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i, 0, 0] [1, %c3, 1] [1, 1, 1] : tensor<1x?xi32> into tensor<4x4x4xi32>
    }
  }
  return %r : tensor<4x4x4xi32>
}
