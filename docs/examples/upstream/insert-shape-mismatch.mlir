// Upstream builds a broadcast from vector<4> to vector<2x2>, which does not verify.
// Symptom: invalid IR.
func.func @f(%x: vector<4xi32>, %v: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.insert %x, %v[0] : vector<4xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
