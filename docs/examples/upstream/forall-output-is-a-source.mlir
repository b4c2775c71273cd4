// Upstream takes every parallel_insert_slice that uses an unused result's block argument to write it,
// and erases one that only reads it. The other result loses its data.
// Symptom: a crash.
func.func @forall_output_is_a_source(%a: tensor<4xi32>, %big: tensor<8xi32>) -> tensor<8xi32> {
  %r:2 = scf.forall (%i) in (2) shared_outs(%s = %a, %t = %big) -> (tensor<4xi32>, tensor<8xi32>) {
    %o = affine.apply affine_map<(d0) -> (d0 * 4)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %t[%o] [4] [1] : tensor<4xi32> into tensor<8xi32>
    }
  }
  return %r#1 : tensor<8xi32>
}

// Upstream aborts: erases the insertion twice, once for each use.
func.func private @use1(index)
func.func @forall_output_inserted_into_itself(%a: tensor<4xi32>, %n: index) {
  %r = scf.forall (%i) in (%n) shared_outs(%s = %a) -> (tensor<4xi32>) {
    func.call @use1(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %s[0] [4] [1] : tensor<4xi32> into tensor<4xi32>
    }
  }
  return
}
