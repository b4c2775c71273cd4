// Upstream reuses the write's two indices and map on a rank-1 slice, which does not verify.
// Symptom: invalid IR.
func.func @f(%v: vector<4xi32>, %t: tensor<1x4xi32>, %d: tensor<5x6xi32>, %n: index) -> tensor<5x6xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0, %c0] {in_bounds = [true]} : vector<4xi32>, tensor<1x4xi32>
  %s = tensor.extract_slice %w[0, 0] [1, 3] [1, 1] : tensor<1x4xi32> to tensor<3xi32>
  %r = tensor.insert_slice %s into %d[2, 1] [1, 3] [1, 1] : tensor<3xi32> into tensor<5x6xi32>
  return %r : tensor<5x6xi32>
}
