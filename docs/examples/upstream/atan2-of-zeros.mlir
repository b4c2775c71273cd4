// Upstream gives NaN, where libm (and so the lowered code) gives 0 for atan2(0, 0) and pi for atan2(0,
// -0).
// Symptom: a wrong result.
func.func @f() -> (f32, f64) {
  %z = arith.constant 0.0 : f32
  %r = math.atan2 %z, %z : f32
  %p = arith.constant 0.0 : f64
  %n = arith.constant -0.0 : f64
  %s = math.atan2 %p, %n : f64
  return %r, %s : f32, f64
}
