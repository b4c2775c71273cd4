// -0 + 0 and -0 - -0 are both +0.
// Symptom: a wrong result.

func.func @complex_add_positive_zero(%z: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %z, %zero : complex<f32>
  return %r : complex<f32>
}

func.func @complex_sub_negative_zero(%z: complex<f32>) -> complex<f32> {
  %zero = complex.constant [-0.0 : f32, -0.0 : f32] : complex<f32>
  %r = complex.sub %z, %zero : complex<f32>
  return %r : complex<f32>
}
