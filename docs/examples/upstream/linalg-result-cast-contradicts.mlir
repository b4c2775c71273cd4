// Upstream gives the convolution an output of 5 elements, too many for its input, which does not
// verify.
// Symptom: invalid IR.
func.func private @use(tensor<5xi32>)
func.func @f(%run: i1, %a: tensor<4xi32>, %k: tensor<3xi32>, %b: tensor<?xi32>) {
  scf.if %run {
    %r = linalg.conv_1d ins(%a, %k : tensor<4xi32>, tensor<3xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
    %s = tensor.cast %r : tensor<?xi32> to tensor<5xi32>
    func.call @use(%s) : (tensor<5xi32>) -> ()
  }
  return
}
