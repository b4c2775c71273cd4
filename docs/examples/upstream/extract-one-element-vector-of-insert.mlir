// Upstream replaces a vector<1xi32> result by the inserted i32.
// Symptom: invalid IR.
func.func @extract_one_element_vector_of_insert(%x: i32, %v: vector<3xi32>) -> vector<1xi32> {
  %i = vector.insert %x, %v[1] : i32 into vector<3xi32>
  %r = vector.extract %i[1] : vector<1xi32> from vector<3xi32>
  return %r : vector<1xi32>
}

// Upstream builds a create_mask with no operands, which then folds to false. Lane 1 is true.
func.func @extract_one_element_vector_of_create_mask(%n: index) -> vector<1xi1> {
  %c2 = arith.constant 2 : index
  %m = vector.create_mask %c2 : vector<[4]xi1>
  %r = vector.extract %m[1] : vector<1xi1> from vector<[4]xi1>
  return %r : vector<1xi1>
}
