// The loop has three points.
// Symptom: a wrong result.

func.func private @see(index)

func.func @wide_forall_span() {
  scf.forall (%i) = (-8000000000000000000) to (4000000000000000000) step (4000000000000000000) {
    func.call @see(%i) : (index) -> ()
  }
  return
}
