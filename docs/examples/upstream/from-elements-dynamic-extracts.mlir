// Upstream compares only the static positions, so %i and %j count as equal; builds an extract with a
// dynamic marker and no operand, which does not verify.
// Symptom: invalid IR.
func.func @from_elements_dynamic_extracts(%v: vector<3x2xi32>, %i: index, %j: index) -> vector<2xi32> {
  %a = vector.extract %v[%i, 0] : i32 from vector<3x2xi32>
  %b = vector.extract %v[%j, 1] : i32 from vector<3x2xi32>
  %r = vector.from_elements %a, %b : vector<2xi32>
  return %r : vector<2xi32>
}

// Upstream builds a shape_cast from vector<[2]> to vector<2>, which does not verify.
func.func @from_elements_scalable_source(%v: vector<[2]xi32>) -> vector<2xi32> {
  %a = vector.extract %v[0] : i32 from vector<[2]xi32>
  %b = vector.extract %v[1] : i32 from vector<[2]xi32>
  %r = vector.from_elements %a, %b : vector<2xi32>
  return %r : vector<2xi32>
}
