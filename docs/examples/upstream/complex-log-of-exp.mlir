// The imaginary part of a logarithm lies within pi of 0, so (0, 7) gives (0, 0.717).
// Symptom: a wrong result.

func.func @complex_log_of_exp(%z: complex<f32>) -> complex<f32> {
  %e = complex.exp %z : complex<f32>
  %r = complex.log %e : complex<f32>
  return %r : complex<f32>
}
