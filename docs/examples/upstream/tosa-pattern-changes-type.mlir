// Neither op changes a value, but each changes the type.
// Symptom: invalid IR.

func.func @tosa_clamp_no_op_type(%x: tensor<2xi8>) -> tensor<?xi8> {
  %a = tosa.clamp %x {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<?xi8>
  return %a : tensor<?xi8>
}

func.func @tosa_max_pool_no_op_type(%x: tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32, "e"> {
  %c = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32, "e">
  return %c : tensor<1x1x1x2xf32, "e">
}

// Only the dynamic size hides that the sizes do not add up.
func.func @concat_of_too_much(%a: tensor<1xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %inner = tosa.concat %b, %a {axis = 0 : i32} : (tensor<4xf32>, tensor<1xf32>) -> tensor<?xf32>
  %r = tosa.concat %a, %inner {axis = 0 : i32} : (tensor<1xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @pool_changes_batch(%x: tensor<2x1x1x1xi8>) -> tensor<1x1x1x1xi8> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x1x1x1xi8>) -> tensor<1x1x1x1xi8>
  return %r : tensor<1x1x1x1xi8>
}
