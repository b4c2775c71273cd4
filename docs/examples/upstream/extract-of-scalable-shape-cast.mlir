// Upstream linearizes with the base sizes: [1, 0] of 2x[2] becomes lane 2, but is lane 2*vscale.
// Symptom: invalid IR.
func.func @extract_of_scalable_shape_cast(%v: vector<[4]xi32>) -> i32 {
  %s = vector.shape_cast %v : vector<[4]xi32> to vector<2x[2]xi32>
  %r = vector.extract %s[1, 0] : i32 from vector<2x[2]xi32>
  return %r : i32
}

// Upstream drops the cast [1]x1 -> [1], so the values run down the columns instead of along the rows.
func.func @broadcast_of_scalable_shape_cast(%v: vector<[1]x1xi32>) -> vector<[1]x[1]xi32> {
  %s = vector.shape_cast %v : vector<[1]x1xi32> to vector<[1]xi32>
  %r = vector.broadcast %s : vector<[1]xi32> to vector<[1]x[1]xi32>
  return %r : vector<[1]x[1]xi32>
}

// Upstream compares base element counts, and builds a shape_cast from vector<[6]> to vector<2x3>,
// which does not verify.
func.func @extract_to_shape_cast_scalable(%v: vector<[6]xi32>) -> vector<2x3xi32> {
  %s = vector.shape_cast %v : vector<[6]xi32> to vector<[1]x2x3xi32>
  %r = vector.extract %s[0] : vector<2x3xi32> from vector<[1]x2x3xi32>
  return %r : vector<2x3xi32>
}
