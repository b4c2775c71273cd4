// The broadcast stretches nothing, but the new one does: [a, b, a, b, a, b] becomes [a, a, a, b, b,
// b].
// Symptom: a wrong result.
func.func @f(%v: vector<2x1xi32>) -> vector<2x3xi32> {
  %b = vector.broadcast %v : vector<2x1xi32> to vector<3x2x1xi32>
  %r = vector.shape_cast %b : vector<3x2x1xi32> to vector<2x3xi32>
  return %r : vector<2x3xi32>
}
