// Upstream drops the first index, though disjoint lets it be negative: (-1, 3) should give -5, not 3.
// Symptom: invalid IR.
func.func @linearize_outer_bound_of_one(%a: index, %b: index) -> index {
  %r = affine.linearize_index disjoint [%a, %b] by (1, 8) : index
  return %r : index
}

// Upstream copies the root's outer bound into new delinearize_index ops. A bound of 0 does not verify
// there.
func.func @linearize_bound_of_zero(%x: index) -> index {
  %p:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %r = affine.linearize_index [%p#0, %p#1] by (0, 4) : index
  return %r : index
}

// A dynamic one may be 0, and upstream makes it part of the basis of a delinearization.
func.func @dynamic_bound(%bound: index, %n: index, %x: index) -> index {
  %p:3 = affine.delinearize_index %x into (4, %n) : index, index, index
  %r = affine.linearize_index [%p#0, %p#1, %x] by (%bound, 4, %n) : index
  return %r : index
}
