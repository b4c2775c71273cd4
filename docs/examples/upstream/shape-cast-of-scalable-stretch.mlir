// Upstream counts as many lanes before the broadcast as after it, and casts the fixed vector to a scalable one.
// Symptom: invalid IR.
func.func @f(%v: vector<2x1xf32>) -> vector<2x1x[1]xf32> {
  %wide = vector.broadcast %v : vector<2x1xf32> to vector<2x[1]xf32>
  %r = vector.shape_cast %wide : vector<2x[1]xf32> to vector<2x1x[1]xf32>
  return %r : vector<2x1x[1]xf32>
}
