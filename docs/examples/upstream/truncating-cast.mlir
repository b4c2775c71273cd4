// Only the low four bits of %n come back.
// Symptom: a wrong result.

func.func @truncating_cast(%n: index) -> index {
  %narrow = arith.index_cast %n : index to i4
  %wide = arith.index_cast %narrow : i4 to index
  return %wide : index
}
