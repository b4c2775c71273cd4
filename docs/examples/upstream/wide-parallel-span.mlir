// The loop has three points.
// Symptom: a wrong result.

func.func private @see(index)

func.func @wide_parallel_span() {
  %l = arith.constant -8000000000000000000 : index
  %h = arith.constant 4000000000000000000 : index
  %s = arith.constant 4000000000000000000 : index
  scf.parallel (%i) = (%l) to (%h) step (%s) {
    func.call @see(%i) : (index) -> ()
  }
  return
}
