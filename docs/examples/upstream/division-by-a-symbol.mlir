// The result is `m floordiv n`.
// Symptom: a wrong result.

func.func @division_by_a_symbol(%m: index, %n: index) -> index {
  %r = affine.apply affine_map<()[m, n] -> (((m * n) floordiv n) floordiv n)>()[%m, %n]
  return %r : index
}
