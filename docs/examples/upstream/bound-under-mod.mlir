// The inner loop runs 4, 0, 1, 2 and 3 times.
// Symptom: a wrong result.

func.func private @see(index)

func.func @bound_under_mod() {
  affine.for %i = 4 to 9 {
    affine.for %j = 0 to affine_map<(i) -> (i mod 5)>(%i) {
      func.call @see(%j) : (index) -> ()
    }
  }
  return
}
