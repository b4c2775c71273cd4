// Upstream builds op(c1, c2), finds that it does not fold, and fails with the new op left behind. The
// output is right.
// Symptom: no fixpoint.
func.func @f(%x: index) -> (index) {
  %a = index.constant 5
  %p = index.constant 4294967296
  %t = index.maxs %x, %a
  %r = index.maxs %t, %p
  return %r : index
}
