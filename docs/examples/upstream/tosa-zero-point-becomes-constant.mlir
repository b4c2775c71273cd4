// The zero point of a float has to be 0, which the verifier checks only on a constant.
// Symptom: invalid IR.

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %two = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %half = tosa.reciprocal %two : (tensor<1xf32>) -> tensor<1xf32>
  %r = tosa.negate %x, %half, %half : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
