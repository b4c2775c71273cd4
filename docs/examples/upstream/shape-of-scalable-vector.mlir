// The size is 4 * vscale, and not 4.
// Symptom: a wrong result.
// Keeps: shape.shape_of
// Keeps: shape.dim
// Keeps: shape.cstr_broadcastable

func.func @shape_of_scalable_vector(%v: vector<[4]xf32>) -> tensor<1xindex> {
  %r = shape.shape_of %v : vector<[4]xf32> -> tensor<1xindex>
  return %r : tensor<1xindex>
}

func.func @shape_dim_of_scalable_vector(%v: vector<[4]xf32>) -> index {
  %c = arith.constant 0 : index
  %r = shape.dim %v, %c : vector<[4]xf32>, index -> index
  return %r : index
}

func.func @shape_broadcastable_of_scalable_vector(%v: vector<[4]xf32>, %t: tensor<4xf32>, %u: tensor<?x4xf32>) -> !shape.witness {
  %a = shape.shape_of %v : vector<[4]xf32> -> tensor<1xindex>
  %b = shape.shape_of %t : tensor<4xf32> -> tensor<1xindex>
  %w = shape.cstr_broadcastable %a, %b : tensor<1xindex>, tensor<1xindex>
  return %w : !shape.witness
}
