// Upstream produces the position -3, which does not verify.
// Symptom: a crash.
func.func @extract_minus_one_shape_cast(%v: vector<12xi32>) -> i32 {
  %p = arith.constant -1 : index
  %s = vector.shape_cast %v : vector<12xi32> to vector<3x4xi32>
  %r = vector.extract %s[%p, 1] : i32 from vector<3x4xi32>
  return %r : i32
}

// Upstream writes before the start of a buffer: heap corruption and an abort.
func.func @insert_minus_one_constant() -> vector<4x8xi32> {
  %p = arith.constant -1 : index
  %row = arith.constant dense<7> : vector<8xi32>
  %c = arith.constant dense<1> : vector<4x8xi32>
  %r = vector.insert %row, %c[%p] : vector<8xi32> into vector<4x8xi32>
  return %r : vector<4x8xi32>
}
