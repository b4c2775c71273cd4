// The first insertion goes into the second result.
// Symptom: a wrong result.

func.func @insertions_out_of_order(%a: tensor<4xi8>, %b: tensor<4xi8>, %part: tensor<1xi8>)
    -> (tensor<4xi8>, tensor<4xi8>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%x = %a, %y = %b) -> (tensor<4xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %y[0] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %part into %x[1] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r#0, %r#1 : tensor<4xi8>, tensor<4xi8>
}
