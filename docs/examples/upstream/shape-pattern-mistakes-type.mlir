// Upstream casts a tensor to `!shape.shape`, and so on for the other functions.
// Symptom: invalid IR or a crash.

func.func @shape_of_static_to_shape_type(%t: tensor<2x3xf32>) -> !shape.shape {
  %r = shape.shape_of %t : tensor<2x3xf32> -> !shape.shape
  return %r : !shape.shape
}

func.func @shape_broadcastable_of_empty_shapes(%a: tensor<0xindex>, %b: tensor<0xindex>) -> !shape.witness {
  %w = shape.cstr_broadcastable %a, %b : tensor<0xindex>, tensor<0xindex>
  return %w : !shape.witness
}

func.func @shape_broadcast_of_unranked_cast(%a: tensor<*xindex>, %b: tensor<?xindex>) -> tensor<?xindex> {
  %c = tensor.cast %a : tensor<*xindex> to tensor<?xindex>
  %r = shape.broadcast %c, %b : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @shape_broadcast_of_other_rank(%a: tensor<2xindex>) -> tensor<3xindex> {
  %r = shape.broadcast %a : tensor<2xindex> -> tensor<3xindex>
  return %r : tensor<3xindex>
}

func.func @shape_of_reshape_by_integers(%t: tensor<*xf32>, %s: tensor<2xi32>) -> tensor<?xindex> {
  %u = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r = shape.shape_of %u : tensor<?x?xf32> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @shape_cast_of_const_shape_drops_encoding() -> tensor<2xindex, "e"> {
  %a = shape.const_shape [2, 3] : tensor<2xindex>
  %r = tensor.cast %a : tensor<2xindex> to tensor<2xindex, "e">
  return %r : tensor<2xindex, "e">
}

func.func @shape_extract_of_memref_shape(%m: memref<?xf32>, %i: index) -> index {
  %s = shape.shape_of %m : memref<?xf32> -> tensor<1xindex>
  %r = tensor.extract %s[%i] : tensor<1xindex>
  return %r : index
}

func.func @shape_size_round_trip_of_index(%x: index) -> !shape.size {
  cf.br ^def
^use:
  %r = shape.index_to_size %i
  cf.br ^exit
^def:
  %i = shape.size_to_index %x : index
  cf.br ^use
^exit:
  return %r : !shape.size
}
