// APFloat::roundToIntegral adds 2^(precision - 1), which overflows the type: floor and ceil of 2.5
// give 0 in f6E2M3FN, and those of 0.5 give NaN in f8E3M4.
// Symptom: a wrong result.
func.func @f() -> (f6E2M3FN, f6E2M3FN) {
  %a = arith.constant 2.5 : f6E2M3FN
  %r = math.floor %a : f6E2M3FN
  %s = math.ceil %a : f6E2M3FN
  return %r, %s : f6E2M3FN, f6E2M3FN
}

func.func @roundeven_in_tiny_float() -> f6E2M3FN {
  %a = arith.constant 0.75 : f6E2M3FN
  %r = math.roundeven %a : f6E2M3FN
  return %r : f6E2M3FN
}
