// Upstream writes offsets[i] and sizes[i] past the end of the arrays. At low rank that stays in the
// inline storage and the output is right; at this rank it crashes.
// Symptom: a crash.
func.func @f(%v: vector<4x1x1x1x1x1x1xi32>) -> vector<2x1x1x1x1x1x3xi32> {
  %b = vector.broadcast %v : vector<4x1x1x1x1x1x1xi32> to vector<4x1x1x1x1x1x3xi32>
  %r = vector.extract_strided_slice %b {offsets = [1], sizes = [2], strides = [1]} : vector<4x1x1x1x1x1x3xi32> to vector<2x1x1x1x1x1x3xi32>
  return %r : vector<2x1x1x1x1x1x3xi32>
}
