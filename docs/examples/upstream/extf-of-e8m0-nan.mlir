// Upstream folds the NaN of f8E8M0FNU to an infinity.
// Symptom: a wrong result.
func.func @f() -> (f32, bf16, f64) {
  %u = arith.constant 0xFF : f8E8M0FNU
  %r = arith.extf %u : f8E8M0FNU to f32
  %s = arith.extf %u : f8E8M0FNU to bf16
  %t = arith.extf %u : f8E8M0FNU to f64
  return %r, %s, %t : f32, bf16, f64
}
