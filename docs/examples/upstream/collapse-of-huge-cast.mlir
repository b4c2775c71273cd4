// Symptom: invalid IR.
func.func @f(%t: tensor<4611686018427387905x2xf16>) -> tensor<?xf16> {
  %open = tensor.cast %t : tensor<4611686018427387905x2xf16> to tensor<?x2xf16>
  %flat = tensor.collapse_shape %open [[0, 1]] : tensor<?x2xf16> into tensor<?xf16>
  return %flat : tensor<?xf16>
}
