// Upstream takes the first input of a disjoint linearize_index to be within its bound, though it may
// be negative: (-1, 0) should give (-1, 3, 0), not (0, -1, 0). It also makes a linearize_index with no
// inputs, on which SplitDelinearize reads out of bounds.
// Symptom: a wrong result.
func.func @f(%a: index, %b: index) -> (index, index, index) {
  %l = affine.linearize_index disjoint [%a, %b] by (4, 8) : index
  %p:3 = affine.delinearize_index %l into (4, 8) : index, index, index
  return %p#0, %p#1, %p#2 : index, index, index
}
