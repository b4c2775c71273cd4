// Upstream skips the inner trunci in place and keeps the outer flag, so high bits that the inner op
// dropped now make poison.
// Symptom: a wrong result.
func.func @f(%x: i32) -> i8 {
  %t = arith.trunci %x : i32 to i16
  %r = arith.trunci %t overflow<nuw> : i16 to i8
  return %r : i8
}
