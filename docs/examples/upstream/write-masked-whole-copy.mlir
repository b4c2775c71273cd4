// Upstream returns %s, though lanes that are masked off keep the values of %t.
// Symptom: a wrong result.
func.func @write_masked_whole_copy(%s: tensor<3xi32>, %t: tensor<3xi32>, %pad: i32, %m: vector<3xi1>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %s[%c0], %pad {in_bounds = [true]} : tensor<3xi32>, vector<3xi32>
  %r = vector.transfer_write %v, %t[%c0], %m {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  return %r : tensor<3xi32>
}

// Upstream returns %s, though lanes that vector.mask turns off keep the values of %t.
func.func @write_in_mask_whole_copy(%s: tensor<3xi32>, %t: tensor<3xi32>, %pad: i32, %m: vector<3xi1>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %s[%c0], %pad {in_bounds = [true]} : tensor<3xi32>, vector<3xi32>
  %r = vector.mask %m { vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<3xi32>, tensor<3xi32> } : vector<3xi1> -> tensor<3xi32>
  return %r : tensor<3xi32>
}
