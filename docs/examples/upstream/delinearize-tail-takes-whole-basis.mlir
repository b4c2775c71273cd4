// Upstream drops the leading inputs of the linearize_index: (1, 0, 0) should give (4, 0), not (0, 0).
// Symptom: a wrong result.
func.func @delinearize_tail_takes_whole_basis(%a: index, %b: index, %c: index) -> (index, index) {
  %l = affine.linearize_index disjoint [%a, %b, %c] by (2, 4, 8) : index
  %p:2 = affine.delinearize_index %l into (4, 8) : index, index
  return %p#0, %p#1 : index, index
}

// Upstream takes the first result to be 0 and leaves the next unreduced: 9 should give (1, 1), not (0,
// 9).
func.func @delinearize_outer_bound_of_one(%a: index) -> (index, index) {
  %p:2 = affine.delinearize_index %a into (1, 8) : index, index
  return %p#0, %p#1 : index, index
}
