// Upstream crashes on a constant of type i0.
// Symptom: a crash.
func.func @f() -> f32 {
  %c = arith.constant 0 : i0
  %r = arith.uitofp %c : i0 to f32
  return %r : f32
}

func.func @fptosi_to_i0() -> i0 {
  %t = arith.constant 1.0 : f32
  %s = arith.fptosi %t : f32 to i0
  return %s : i0
}
