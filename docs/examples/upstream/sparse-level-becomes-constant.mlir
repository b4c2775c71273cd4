// To ask for a level that does not exist is undefined, but invalid if the level is a constant.
// Symptom: invalid IR.

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

func.func @f(%x: tensor<?xf32, #sparse>) -> index {
  %two = arith.constant 2 : index
  %four = arith.addi %two, %two : index
  %r = sparse_tensor.lvl %x, %four : tensor<?xf32, #sparse>
  return %r : index
}
