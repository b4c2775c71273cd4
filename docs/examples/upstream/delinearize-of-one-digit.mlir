// The only index of a disjoint linearization may be negative, so -1 splits into (-1, 1, 1). The
// order of the blocks has upstream visit the split before it folds the linearization away.
// Symptom: a wrong result.
func.func @f(%i: index) -> (index, index, index) {
  cf.br ^define
^use:
  %p:3 = affine.delinearize_index %flat into (2, 2) : index, index, index
  return %p#0, %p#1, %p#2 : index, index, index
^define:
  %flat = affine.linearize_index disjoint [%i] by (4) : index
  cf.br ^use
}
