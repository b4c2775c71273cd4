// Upstream makes every loop range static, at which point the verifier sees that 4 is not 5.
// Symptom: invalid IR.
func.func private @use(tensor<?x3xi32>)
func.func @f(%run: i1, %a: tensor<4x?xi32>, %k: tensor<5x?xi32>, %b: tensor<?x3xi32>) {
  scf.if %run {
    %r = linalg.add ins(%a, %k : tensor<4x?xi32>, tensor<5x?xi32>) outs(%b : tensor<?x3xi32>) -> tensor<?x3xi32>
    func.call @use(%r) : (tensor<?x3xi32>) -> ()
  }
  return
}
