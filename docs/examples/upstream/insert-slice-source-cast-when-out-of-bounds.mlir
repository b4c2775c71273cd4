// Upstream casts the source to ?x2 while the size stays dynamic, which does not verify. The input is
// defined for %n = 0.
// Symptom: invalid IR.
func.func @insert_slice_source_cast_when_out_of_bounds(%t: tensor<4x4xi32>, %s: tensor<?x?xi32>, %n: index) -> tensor<4x4xi32> {
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %b = tensor.insert_slice %s into %t[%c4, 0] [%n, %c2] [1, 1] : tensor<?x?xi32> into tensor<4x4xi32>
  return %b : tensor<4x4xi32>
}

// Upstream puts a tensor.cast inside scf.forall.in_parallel, which does not verify, and leaves the
// size dynamic.
func.func @parallel_insert_slice_size_out_of_bounds(%t: tensor<4xi32>, %s: tensor<?xi32>, %n: index) -> tensor<4xi32> {
  %c6 = arith.constant 6 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[0] [%c6] [1] : tensor<?xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
