// Inputs for the folder of `builtin.unrealized_conversion_cast`.

func.func @cast_to_the_same_types(%x: i32, %t: tensor<3xf32>) -> (i32, tensor<3xf32>) {
  %a, %b = builtin.unrealized_conversion_cast %x, %t : i32, tensor<3xf32> to i32, tensor<3xf32>
  return %a, %b : i32, tensor<3xf32>
}

func.func @cast_there_and_back(%t: tensor<3xi8>) -> tensor<3xi8> {
  %a = builtin.unrealized_conversion_cast %t : tensor<3xi8> to tensor<3xui8>
  %b = builtin.unrealized_conversion_cast %a : tensor<3xui8> to tensor<3xi8>
  return %b : tensor<3xi8>
}

func.func @split_and_join() -> i64 {
  %c = arith.constant 77 : i64
  %low, %high = builtin.unrealized_conversion_cast %c : i64 to i32, i32
  %r = builtin.unrealized_conversion_cast %low, %high : i32, i32 to i64
  return %r : i64
}

func.func @join_and_split(%x: f32, %y: index) -> (f32, index) {
  %pair = builtin.unrealized_conversion_cast %x, %y : f32, index to tuple<f32, index>
  %a, %b = builtin.unrealized_conversion_cast %pair : tuple<f32, index> to f32, index
  return %a, %b : f32, index
}
