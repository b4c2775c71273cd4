// Upstream inserts at offset + low = 1, where offset + low * stride = 2 is right.
// Symptom: a wrong result.
func.func @insert_pad_into_fill_with_stride(%v: i32, %t: tensor<2xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  %f = linalg.fill ins(%v : i32) outs(%b : tensor<8xi32>) -> tensor<8xi32>
  %p = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  %r = tensor.insert_slice %p into %f[0] [3] [2] : tensor<3xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}

// Upstream takes the ranges 7..4 and 5..6 for disjoint, so the padding no longer overwrites element 6.
func.func @insert_pad_into_fill_after_reversed_insert(%v: i32, %t: tensor<1xi32>, %u: tensor<4xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  %f = linalg.fill ins(%v : i32) outs(%b : tensor<8xi32>) -> tensor<8xi32>
  %g = tensor.insert_slice %u into %f[7] [4] [-1] : tensor<4xi32> into tensor<8xi32>
  %p = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  %r = tensor.insert_slice %p into %g[5] [2] [1] : tensor<2xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}
