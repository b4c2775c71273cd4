// Upstream multiplies the root's basis elements just before the delinearize_index, where one of them
// is not yet defined. The output does not verify.
// Symptom: invalid IR.
func.func @f(%x: index, %n: index, %y: index) -> index {
  %p:2 = affine.delinearize_index %x into (8) : index, index
  %m = arith.muli %n, %n : index
  %r = affine.linearize_index [%p#0, %p#1, %y] by (%m, 8, 4) : index
  return %r : index
}
