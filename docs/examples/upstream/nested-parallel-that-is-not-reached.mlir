// Upstream moves the inner loop's bounds and step to the outer loop. If that runs no times, a step
// that is not positive, or a poison bound, becomes undefined.
// Symptom: a wrong result.
func.func private @use(index)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%j) = (%c0) to (%n) step (%c1) {
    scf.parallel (%i) = (%c0) to (%c8) step (%n) {
      func.call @use(%i) : (index) -> ()
    }
  }
  return
}
