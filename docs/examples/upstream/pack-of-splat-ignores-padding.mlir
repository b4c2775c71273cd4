// Upstream returns dense<1>, although three elements are the padding %v.
// Symptom: a wrong result.
func.func @f(%v: i32, %b: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %k = arith.constant dense<1> : tensor<5xi32>
  %r = linalg.pack %k padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<5xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
