// The first insertion goes into the second result.
// Symptom: a wrong result.

func.func @insertions_out_of_order(%a: tensor<4xi8>, %b: tensor<4xi8>, %part: tensor<1xi8>, %other: tensor<1xi8>)
    -> (tensor<?xi8>, tensor<4xi8>) {
  %cast = tensor.cast %a : tensor<4xi8> to tensor<?xi8>
  %r:2 = scf.forall (%i) in (2) shared_outs(%x = %cast, %y = %b) -> (tensor<?xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %y[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %other into %x[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r#0, %r#1 : tensor<?xi8>, tensor<4xi8>
}
