// Upstream moves the cast to 4 elements above the assertion that guards it, so a clean abort becomes
// undefined behaviour.
// Symptom: a wrong result.
func.func @f(%v: i32, %b: tensor<?xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %r = linalg.fill ins(%v : i32) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  %n = tensor.dim %b, %c0 : tensor<?xi32>
  %ok = arith.cmpi eq, %n, %c4 : index
  cf.assert %ok, "four elements"
  %s = tensor.cast %r : tensor<?xi32> to tensor<4xi32>
  return %s : tensor<4xi32>
}
