// Upstream makes a dense constant of dynamic or unranked shape, which does not parse.
// Symptom: invalid IR.
func.func @cmpi_self_dynamic_shape(%x: tensor<?xi32>) -> (tensor<?xi1>) {
  %r = arith.cmpi eq, %x, %x : tensor<?xi32>
  return %r : tensor<?xi1>
}

// Upstream makes a dense constant of dynamic shape, which does not parse.
func.func @xori_self_dynamic_shape(%x: tensor<?xi32>) -> (tensor<?xi32>) {
  %r = arith.xori %x, %x : tensor<?xi32>
  return %r : tensor<?xi32>
}
