// No one cast goes between two complex types, or from a signed integer to a float.
// Symptom: invalid IR.

func.func @complex_bitcast_between_complex_types(%z: complex<f32>) -> complex<i32> {
  %bits = complex.bitcast %z : complex<f32> to i64
  %r = complex.bitcast %bits : i64 to complex<i32>
  return %r : complex<i32>
}

func.func @complex_bitcast_of_signed_integer(%x: si64) -> f64 {
  %z = complex.bitcast %x : si64 to complex<f32>
  %r = complex.bitcast %z : complex<f32> to f64
  return %r : f64
}
