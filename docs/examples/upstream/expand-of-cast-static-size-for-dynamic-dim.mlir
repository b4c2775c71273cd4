// Upstream crashes: it takes one output_shape operand for each dynamic result dimension, and there are
// fewer. ComposeCollapseOfExpandOp makes such ops itself when an output_shape operand is a constant.
// Symptom: a crash.
func.func @f(%t: tensor<8xi32>) -> tensor<?x2xi32> {
  %c2 = arith.constant 2 : index
  %d = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %b = tensor.expand_shape %d [[0, 1]] output_shape [4, 2] : tensor<?xi32> into tensor<?x2xi32>
  return %b : tensor<?x2xi32>
}
