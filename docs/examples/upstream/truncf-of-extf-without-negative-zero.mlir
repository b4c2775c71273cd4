// Upstream cancels the pair, but the middle type has no -0.0, so -0.0 should come back as +0.0.
// Symptom: a wrong result.
func.func @f(%x: f4E2M1FN) -> f4E2M1FN {
  %t = arith.extf %x : f4E2M1FN to f8E4M3FNUZ
  %r = arith.truncf %t : f8E4M3FNUZ to f4E2M1FN
  return %r : f4E2M1FN
}
