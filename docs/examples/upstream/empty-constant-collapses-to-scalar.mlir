// The collapse is undefined, but verifies and need not be reached. Upstream crashes.
// Symptom: a crash.
func.func private @use(tensor<f32>)
func.func @f(%taken: i1) {
  scf.if %taken {
    %nothing = arith.constant dense<> : tensor<0x0xf32>
    %r = tensor.collapse_shape %nothing [] : tensor<0x0xf32> into tensor<f32>
    func.call @use(%r) : (tensor<f32>) -> ()
  }
  return
}
