// The result has one element. Upstream makes it a constant, which cannot have a dynamic shape.
// Symptom: invalid IR.
func.func @f() -> tensor<?xi32> {
  %seven = arith.constant dense<7> : tensor<i32>
  %r = tensor.expand_shape %seven [] output_shape [1] : tensor<i32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
