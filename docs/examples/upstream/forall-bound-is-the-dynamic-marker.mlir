// Upstream stores INT64_MIN as a static bound, where it means kDynamic, and drops the operand. Then it
// hangs, crashes or deletes the loop.
// Symptom: a hang.
func.func private @use(index)
func.func @f(%n: index) {
  %lb = arith.constant -9223372036854775808 : index
  scf.forall (%i) = (%lb) to (-9223372036854775806) step (1) {
    func.call @use(%i) : (index) -> ()
  }
  return
}
