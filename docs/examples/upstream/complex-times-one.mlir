// (inf, 1) * (1, 0) is (inf, NaN), and (-0, -1) * (1, 0) is (+0, -1).
// Symptom: a wrong result.
// Keeps: complex.mul
// Keeps: complex.div

func.func @complex_mul_by_one(%z: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %z, %one : complex<f32>
  return %r : complex<f32>
}

func.func @complex_div_by_one(%z: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.div %z, %one : complex<f32>
  return %r : complex<f32>
}
