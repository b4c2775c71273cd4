// Each iteration drops one element.
// Symptom: a wrong result.

func.func @shrinking_iter_arg(%whole: tensor<4xi8>, %n: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %cast = tensor.cast %whole : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %zero to %n step %one iter_args(%x = %cast) -> tensor<?xi8> {
    %size = tensor.dim %x, %zero : tensor<?xi8>
    %less = arith.subi %size, %one : index
    %tail = tensor.extract_slice %x[1] [%less] [1] : tensor<?xi8> to tensor<?xi8>
    scf.yield %tail : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
