// Upstream takes [1] for one row, so every row is overwritten, not only row 0.
// Symptom: a wrong result.
func.func @insert_into_scalable_unit(%x: vector<3xi32>, %v: vector<[1]x3xi32>) -> vector<[1]x3xi32> {
  %r = vector.insert %x, %v[0] : vector<3xi32> into vector<[1]x3xi32>
  return %r : vector<[1]x3xi32>
}

// Upstream takes the bound 2 to cover all of a [2] dimension, so rows from 2 up (vscale > 1) become
// set.
func.func @extract_of_create_mask_scalable(%n: index, %i: index) -> vector<3xi1> {
  %two = arith.constant 2 : index
  %m = vector.create_mask %two, %n : vector<[2]x3xi1>
  %r = vector.extract %m[%i] : vector<3xi1> from vector<[2]x3xi1>
  return %r : vector<3xi1>
}
