// Upstream crashes: casts the poison sum to TypedAttr.
// Symptom: a crash.
func.func @f(%x: i8) -> (i8, i1) {
  %p = ub.poison : i8
  %r, %o = arith.addui_extended %x, %p : i8, i1
  return %r, %o : i8, i1
}
