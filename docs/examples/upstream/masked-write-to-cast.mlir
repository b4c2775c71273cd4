// Upstream writes to %t, and puts the cast of the result beside the write.
// Symptom: invalid IR.
func.func @f(%t: tensor<4xi8>, %v: vector<2xi8>, %mask: vector<2xi1>, %i: index) -> tensor<?xi8> {
  %open = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = vector.mask %mask { vector.transfer_write %v, %open[%i] : vector<2xi8>, tensor<?xi8> } : vector<2xi1> -> tensor<?xi8>
  return %r : tensor<?xi8>
}
