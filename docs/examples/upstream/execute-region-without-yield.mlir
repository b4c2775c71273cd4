// Upstream takes any terminator for scf.yield: drops ub.unreachable and replaces the results by its
// operands, of which it has none. That leaves null operands, which crash a later pattern here.
// Symptom: a crash.
func.func private @use(index)
func.func @f(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %v = scf.execute_region -> index {
      func.call @use(%x) : (index) -> ()
      ub.unreachable
    }
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}
