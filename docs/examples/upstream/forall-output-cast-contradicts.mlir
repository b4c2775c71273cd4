// The loop runs no times unless the tensor is large enough. Upstream makes its size static, and the
// insertion invalid.
// Symptom: invalid IR.
func.func @f(%t: tensor<2xi32>, %part: tensor<1xi32>, %n: index) -> tensor<?xi32> {
  %open = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
  %r = scf.forall (%i) in (%n) shared_outs(%out = %open) -> tensor<?xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[2] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r : tensor<?xi32>
}
