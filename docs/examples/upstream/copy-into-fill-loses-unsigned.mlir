// Upstream rebuilds the copy without cast_unsigned, so it sign-extends.
// Symptom: invalid IR.
func.func @copy_into_fill_loses_unsigned(%v: i32, %a: tensor<4xi8>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %f = linalg.fill ins(%v : i32) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<4xi8>) outs(%f : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// Upstream fills an i32 tensor with an i8 value, which does not verify. The input is defined.
func.func @copy_of_fill_converts(%v: i8, %a: tensor<4xi8>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %f = linalg.fill ins(%v : i8) outs(%a : tensor<4xi8>) -> tensor<4xi8>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%f : tensor<4xi8>) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
