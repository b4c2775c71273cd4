// A convolution cannot pad by -1, or with 1e-300, which is 0 only as a `float`.
// Symptom: invalid IR.

func.func @tosa_conv_negative_pad(%x: tensor<1x2x1x1xf32>, %w: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x1x1xf32> {
  %p = tosa.const_shape {values = dense<[0, 0, -1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %p, %z : (tensor<1x2x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x?x1x1xf32>
  %c = tosa.conv2d %a, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x1x1xf32>
  return %c : tensor<1x?x1x1xf32>
}

func.func @tosa_conv_pad_tiny_double(%x: tensor<1x2x1x1xf64>, %w: tensor<1x1x1x1xf64>, %b: tensor<1xf64>) -> tensor<1x3x1x1xf64> {
  %p = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v = "tosa.const"() <{values = dense<1.0e-300> : tensor<1xf64>}> : () -> tensor<1xf64>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf64>}> : () -> tensor<1xf64>
  %a = tosa.pad %x, %p, %v : (tensor<1x2x1x1xf64>, !tosa.shape<8>, tensor<1xf64>) -> tensor<1x3x1x1xf64>
  %c = tosa.conv2d %a, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x1x1xf64>, tensor<1x1x1x1xf64>, tensor<1xf64>, tensor<1xf64>, tensor<1xf64>) -> tensor<1x3x1x1xf64>
  return %c : tensor<1x3x1x1xf64>
}
