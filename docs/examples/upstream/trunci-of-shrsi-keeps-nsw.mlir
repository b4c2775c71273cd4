// Upstream turns shrsi into shrui and keeps nsw on the trunci, which is then poison for every negative
// input.
// Symptom: a wrong result.
func.func @f(%x: i16) -> (i8) {
  %c = arith.constant 8 : i16
  %t = arith.shrsi %x, %c : i16
  %r = arith.trunci %t overflow<nsw> : i16 to i8
  return %r : i8
}
