// Once `%same` is `%n`, the subscript is printed as `%n mod symbol(%n)`.
// Symptom: invalid IR.

func.func @f(%n: index, %tag: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %same = arith.muli %n, %c1 : index
  affine.dma_wait %tag[%same mod symbol(%n)], %c1 : memref<8xi32>
  return
}
