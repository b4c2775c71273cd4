// Upstream drops the earlier write, though the lanes that are masked off keep its values.
// Symptom: a wrong result.
func.func @f(%t: tensor<6xi32>, %a: vector<4xi32>, %b: vector<4xi32>, %m: vector<4xi1>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<6xi32>
  %y = vector.mask %m { vector.transfer_write %b, %x[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<6xi32> } : vector<4xi1> -> tensor<6xi32>
  return %y : tensor<6xi32>
}
