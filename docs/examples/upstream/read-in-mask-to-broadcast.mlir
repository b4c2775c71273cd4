// Upstream puts a transpose inside the vector.mask, which does not verify.
// Symptom: invalid IR.
func.func @read_in_mask_to_broadcast(%t: tensor<2x3xi32>, %v: vector<2x3xi32>, %pad: i32, %m: vector<2x3xi1>) -> vector<3x2xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
  %r = vector.mask %m { vector.transfer_read %w[%c0, %c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32>, vector<3x2xi32> } : vector<2x3xi1> -> vector<3x2xi32>
  return %r : vector<3x2xi32>
}

// Upstream broadcasts the one written element over vector<[1]>, whose other lanes should come from %t.
func.func @read_to_broadcast_scalable_unit(%t: tensor<?xi32>, %v: vector<1xi32>, %pad: i32) -> vector<[1]xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<?xi32>
  %r = vector.transfer_read %w[%c0], %pad {in_bounds = [true]} : tensor<?xi32>, vector<[1]xi32>
  return %r : vector<[1]xi32>
}
