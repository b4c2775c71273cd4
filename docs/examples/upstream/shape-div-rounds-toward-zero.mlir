// The quotient is rounded toward negative infinity, so it is -1. Upstream gives 0.
// Symptom: a wrong result.
// Keeps: -1

func.func @shape_div_rounds_toward_zero() -> index {
  %a = arith.constant -1 : index
  %b = arith.constant 2 : index
  %r = shape.div %a, %b : index, index -> index
  return %r : index
}
