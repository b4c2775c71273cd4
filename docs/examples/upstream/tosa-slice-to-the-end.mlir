// A size of -1 reaches to the end, and so into the second operand, or the padding.
// Symptom: a wrong result.
// Keeps: tosa.concat

func.func @tosa_slice_of_concat_to_the_end(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %b = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %c = tosa.slice %a, %b, %n : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

func.func @tosa_slice_of_pad_to_the_end(%x: tensor<2xf32>, %v: tensor<1xf32>) -> tensor<?xf32> {
  %p = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.pad %x, %p, %v : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  %c = tosa.slice %a, %b, %n : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

func.func @tosa_slice_of_pad_drops_encoding(%x: tensor<2xf32, "e">, %v: tensor<1xf32>) -> tensor<3xf32, "e"> {
  %p = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.pad %x, %p, %v : (tensor<2xf32, "e">, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32, "e">
  %c = tosa.slice %a, %b, %n : (tensor<5xf32, "e">, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32, "e">
  return %c : tensor<3xf32, "e">
}
