// Upstream rewrites (x - y) - x to 0 - y with a constant of dynamic shape, which does not parse.
// Symptom: invalid IR.
func.func @f(%x: tensor<?xi32>, %y: tensor<?xi32>) -> (tensor<?xi32>) {
  %t = arith.subi %x, %y : tensor<?xi32>
  %r = arith.subi %t, %x : tensor<?xi32>
  return %r : tensor<?xi32>
}
