// Upstream crashes on a DenseStringElementsAttr.
// Symptom: a crash.
func.func @f() -> tensor<1x2x!emitc.opaque<"s">> {
  %k = arith.constant dense<["ab", "cd"]> : tensor<2x!emitc.opaque<"s">>
  %b = tensor.expand_shape %k [[0, 1]] output_shape [1, 2] : tensor<2x!emitc.opaque<"s">> into tensor<1x2x!emitc.opaque<"s">>
  return %b : tensor<1x2x!emitc.opaque<"s">>
}
