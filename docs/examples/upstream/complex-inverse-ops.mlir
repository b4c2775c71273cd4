// With a = 1 and b = 1e30, (a - b) + b is 0.
// Symptom: a wrong result.
// Keeps: complex.add %0
// Keeps: complex.sub %0
// Keeps: complex.exp

func.func @complex_add_of_sub(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %d = complex.sub %a, %b : complex<f32>
  %r = complex.add %d, %b : complex<f32>
  return %r : complex<f32>
}

func.func @complex_sub_of_add(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %s = complex.add %a, %b : complex<f32>
  %r = complex.sub %s, %b : complex<f32>
  return %r : complex<f32>
}

func.func @complex_exp_of_log(%z: complex<f32>) -> complex<f32> {
  %l = complex.log %z : complex<f32>
  %r = complex.exp %l : complex<f32>
  return %r : complex<f32>
}
