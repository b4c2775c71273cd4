// Upstream inserts at offset 4 of 4 elements, which does not verify. The input is defined when %t is
// empty and %h is 2.
// Symptom: invalid IR.
func.func @f(%v: i32, %t: tensor<?xi32>, %h: index, %b: tensor<4xi32>) -> tensor<4xi32> {
  %f = linalg.fill ins(%v : i32) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  %p = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  %r = tensor.insert_slice %p into %f[2] [%h] [1] : tensor<?xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
