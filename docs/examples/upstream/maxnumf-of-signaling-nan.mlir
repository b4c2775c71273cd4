// If one operand is a NaN, the result is the other.
// Symptom: a wrong result.
// Keeps: 1.000000e+00

func.func @maxnumf_of_signaling_nan() -> f32 {
  %nan = arith.constant 0x7FA00000 : f32
  %one = arith.constant 1.0 : f32
  %r = arith.maxnumf %nan, %one : f32
  return %r : f32
}
