// Upstream calls a column write at [0, 0] disjoint from the row read at [1, 0], and returns %a though
// lane 0 is b[1].
// Symptom: a wrong result.
func.func @read_past_permuted_write(%t: tensor<4x4xi32>, %a: vector<3xi32>, %b: vector<3xi32>, %pad: i32) -> vector<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = vector.transfer_write %a, %t[%c1, %c0] {in_bounds = [true]} : vector<3xi32>, tensor<4x4xi32>
  %y = vector.transfer_write %b, %x[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<3xi32>, tensor<4x4xi32>
  %r = vector.transfer_read %y[%c1, %c0], %pad {in_bounds = [true]} : tensor<4x4xi32>, vector<3xi32>
  return %r : vector<3xi32>
}

// Upstream calls vector<[2]> at 0 and at 2 disjoint; they overlap for vscale > 1.
func.func @read_past_scalable_write(%t: tensor<?xi32>, %a: vector<[2]xi32>, %b: vector<[2]xi32>, %pad: i32) -> vector<[2]xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %x = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<[2]xi32>, tensor<?xi32>
  %y = vector.transfer_write %b, %x[%c2] {in_bounds = [true]} : vector<[2]xi32>, tensor<?xi32>
  %r = vector.transfer_read %y[%c0], %pad {in_bounds = [true]} : tensor<?xi32>, vector<[2]xi32>
  return %r : vector<[2]xi32>
}

// Upstream forwards the written vector though the read is masked, so lanes that are off lose the
// padding.
func.func @read_in_mask_after_write(%t: tensor<4xi32>, %v: vector<4xi32>, %pad: i32, %m: vector<4xi1>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_read %w[%c0], %pad {in_bounds = [true]} : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
