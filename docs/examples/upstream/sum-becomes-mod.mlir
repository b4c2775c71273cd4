// For %n = 9 the result is 16.
// Symptom: a wrong result.

func.func @sum_becomes_mod(%n: index) -> index {
  %before = affine.apply affine_map<()[n] -> ((n floordiv 8) * 8 - 1)>()[%n]
  %sum = affine.apply affine_map<()[a, b] -> (a + b)>()[%n, %before]
  return %sum : index
}
