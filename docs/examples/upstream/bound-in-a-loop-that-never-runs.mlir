// Nothing runs.
// Symptom: invalid IR.

func.func private @see(index)

func.func @bound_in_a_loop_that_never_runs() {
  affine.for %i = 9 to 1 {
    affine.for %j = 0 to min affine_map<(i) -> (i, 4)>(%i) {
      func.call @see(%j) : (index) -> ()
    }
  }
  return
}
