// Upstream makes a pack on which the verifier dies of a division by zero (source extent % outer
// extent). The input is defined.
// Symptom: a crash.
func.func @f(%a: tensor<0xi32>, %b: tensor<0x?xi32>, %n: index) -> tensor<?x?xi32> {
  %d = tensor.cast %b : tensor<0x?xi32> to tensor<?x?xi32>
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<0xi32> -> tensor<?x?xi32>
  return %p : tensor<?x?xi32>
}
