// Upstream takes [1] for a unit dimension and drops the transpose, so the values run along the rows
// instead of down the columns.
// Symptom: a wrong result.
func.func @transpose_of_broadcast_scalable_unit_valid(%v: vector<[1]xi32>) -> vector<[1]x[1]xi32> {
  %b = vector.broadcast %v : vector<[1]xi32> to vector<[1]x[1]xi32>
  %r = vector.transpose %b, [1, 0] : vector<[1]x[1]xi32> to vector<[1]x[1]xi32>
  return %r : vector<[1]x[1]xi32>
}

// Upstream takes a [1] dimension of the operand for a stretched one, and replaces the position %i by
// 0.
func.func @extract_of_broadcast_scalable_unit(%v: vector<[1]xi32>, %i: index) -> i32 {
  %b = vector.broadcast %v : vector<[1]xi32> to vector<3x[1]xi32>
  %r = vector.extract %b[2, %i] : i32 from vector<3x[1]xi32>
  return %r : i32
}
