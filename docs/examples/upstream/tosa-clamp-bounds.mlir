// The first clamp makes every value -inf, and the second cuts at 5. The others have bounds that upstream confuses.
// Symptom: a wrong result.
// Keeps: max_val = 5 : ui64
// Keeps: min_val = 0.000000e+00

func.func @tosa_clamp_to_negative_infinity(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0xFF800000 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

func.func @tosa_clamp_wide_integer(%x: tensor<2xui64>) -> tensor<2xui64> {
  %a = tosa.clamp %x {min_val = 0 : ui64, max_val = 5 : ui64} : (tensor<2xui64>) -> tensor<2xui64>
  return %a : tensor<2xui64>
}

func.func @tosa_clamp_twice_signed_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.clamp %x {min_val = 0.0 : f32, max_val = 5.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %b = tosa.clamp %a {min_val = -0.0 : f32, max_val = 4.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %b : tensor<2xf32>
}

func.func @tosa_clamp_twice_wide_integer(%x: tensor<2xi128>) -> tensor<2xi128> {
  %a = tosa.clamp %x {min_val = 1 : i128, max_val = 18446744073709551625 : i128} : (tensor<2xi128>) -> tensor<2xi128>
  %b = tosa.clamp %a {min_val = 2 : i128, max_val = 18446744073709551623 : i128} : (tensor<2xi128>) -> tensor<2xi128>
  return %b : tensor<2xi128>
}
