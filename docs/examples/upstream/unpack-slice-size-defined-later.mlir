// Upstream moves the slice above the definition of its size, which does not verify.
// Symptom: invalid IR.
func.func @unpack_slice_size_defined_later(%p: tensor<?x3x4xi32>, %c: tensor<?x12xi32>, %k: index) -> tensor<?x11xi32> {
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [4] into %c : tensor<?x3x4xi32> -> tensor<?x12xi32>
  %n = arith.addi %k, %k : index
  %r = tensor.extract_slice %u[0, 0] [%n, 11] [1, 1] : tensor<?x12xi32> to tensor<?x11xi32>
  return %r : tensor<?x11xi32>
}

// Upstream replaces the slice by a value without its encoding, which does not verify.
func.func @unpack_slice_changes_encoding(%p: tensor<3x4xi32>, %c: tensor<12xi32>) -> tensor<11xi32, "e"> {
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<3x4xi32> -> tensor<12xi32>
  %r = tensor.extract_slice %u[0] [11] [1] : tensor<12xi32> to tensor<11xi32, "e">
  return %r : tensor<11xi32, "e">
}
