// The second level has size 4. Upstream gives 2, the size of the last block.
// Symptom: a wrong result.
// Keeps: sparse_tensor.lvl

#s = #sparse_tensor.encoding<{map = (i) -> (i floordiv 4 : compressed, i mod 4 : dense)}>
func.func @sparse_level_of_partial_block(%x: tensor<6xf32, #s>) -> (index, index) {
  %z = arith.constant 0 : index
  %o = arith.constant 1 : index
  %a = sparse_tensor.lvl %x, %z : tensor<6xf32, #s>
  %b = sparse_tensor.lvl %x, %o : tensor<6xf32, #s>
  return %a, %b : index, index
}
