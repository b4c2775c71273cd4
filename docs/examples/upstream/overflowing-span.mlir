// The loop runs four times, so the result is %b.
// Symptom: a wrong result.

func.func @overflowing_span(%a: i8, %b: i8) -> i8 {
  %r = affine.for %i = -8000000000000000000 to 8000000000000000000 step 4000000000000000000
      iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  return %r : i8
}
