// Each op gets a more static type without the encoding, and a cast puts that back.
// Symptom: a lost encoding.

func.func @pad(%t: tensor<4xf32, "packed">, %x: f32) -> tensor<?xf32, "packed"> {
  %two = arith.constant 2 : index
  %r = tensor.pad %t low[%two] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32, "packed"> to tensor<?xf32, "packed">
  return %r : tensor<?xf32, "packed">
}

func.func @slice(%t: tensor<8xf32, "packed">) -> tensor<?xf32, "packed"> {
  %two = arith.constant 2 : index
  %r = tensor.extract_slice %t[0] [%two] [1] : tensor<8xf32, "packed"> to tensor<?xf32, "packed">
  return %r : tensor<?xf32, "packed">
}

func.func @concat(%t: tensor<2xf32, "packed">) -> tensor<?xf32, "packed"> {
  %r = tensor.concat dim(0) %t, %t : (tensor<2xf32, "packed">, tensor<2xf32, "packed">) -> tensor<?xf32, "packed">
  return %r : tensor<?xf32, "packed">
}

#same = affine_map<(i) -> (i)>
func.func @copy(%t: tensor<2xf32, "packed">, %u: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%t : tensor<2xf32, "packed">) outs(%u : tensor<2xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// The tensor in between would have no dimensions either.
func.func @transpose_of_one_element(%x: tensor<f32, "packed">, %wide: tensor<2x3xf32, "packed">, %tall: tensor<3x2xf32, "packed">) -> tensor<3x2xf32, "packed"> {
  %all = linalg.broadcast ins(%x : tensor<f32, "packed">) outs(%wide : tensor<2x3xf32, "packed">) dimensions = [0, 1]
  %r = linalg.transpose ins(%all : tensor<2x3xf32, "packed">) outs(%tall : tensor<3x2xf32, "packed">) permutation = [1, 0]
  return %r : tensor<3x2xf32, "packed">
}
