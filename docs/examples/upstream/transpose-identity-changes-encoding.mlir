// Upstream replaces the result by an input with another encoding, which does not verify.
// Symptom: invalid IR.
func.func @f(%a: tensor<2x3xi32, "e">, %b: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.transpose ins(%a : tensor<2x3xi32, "e">) outs(%b : tensor<2x3xi32>) permutation = [0, 1]
  return %r : tensor<2x3xi32>
}
