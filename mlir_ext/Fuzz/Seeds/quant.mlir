// Inputs on which the folders of the quant dialect fire.

!q = !quant.uniform<i8:f32, 0.25:3>
!other = !quant.uniform<u8:f32, 0.5:128>
!axis = !quant.uniform<i8:f32:1, {0.5:1, 2.0:-4}>

func.func @quantize_dequantized_scalar(%x: !q) -> (!q, !other) {
  %real = quant.dcast %x : !q to f32
  %same = quant.qcast %real : f32 to !q
  %rescaled = quant.qcast %real : f32 to !other
  return %same, %rescaled : !q, !other
}

func.func @quantize_dequantized_per_axis(%x: tensor<3x2x!axis>) -> tensor<3x2x!axis> {
  %real = quant.dcast %x : tensor<3x2x!axis> to tensor<3x2xf32>
  %same = quant.qcast %real : tensor<3x2xf32> to tensor<3x2x!axis>
  return %same : tensor<3x2x!axis>
}

func.func @dequantize_quantized_scalar() -> f32 {
  %exact = arith.constant 1.75 : f32
  %stored = quant.qcast %exact : f32 to !q
  %real = quant.dcast %stored : !q to f32
  return %real : f32
}

func.func @dequantize_quantized_tensor() -> tensor<2xf32> {
  %exact = arith.constant dense<[0.5, -2.0]> : tensor<2xf32>
  %stored = quant.qcast %exact : tensor<2xf32> to tensor<2x!q>
  %real = quant.dcast %stored : tensor<2x!q> to tensor<2xf32>
  return %real : tensor<2xf32>
}

func.func @storage_round_trip(%x: i8) -> i8 {
  %typed = quant.scast %x : i8 to !q
  %bits = quant.scast %typed : !q to i8
  return %bits : i8
}

func.func @quantized_round_trip(%x: tensor<?x!q>) -> (tensor<?x!q>, tensor<?x!other>) {
  %bits = quant.scast %x : tensor<?x!q> to tensor<?xi8>
  %same = quant.scast %bits : tensor<?xi8> to tensor<?x!q>
  %retyped = quant.scast %bits : tensor<?xi8> to tensor<?x!other>
  return %same, %retyped : tensor<?x!q>, tensor<?x!other>
}
