// The extents are equal. Upstream gives false.
// Symptom: a wrong result.
// Keeps: shape.shape_eq

func.func @shape_eq_compares_attributes() -> i1 {
  %a = arith.constant dense<[2, 3]> : tensor<2xindex>
  %b = arith.constant dense<[2, 3]> : tensor<2xindex, "e">
  %r = shape.shape_eq %a, %b : tensor<2xindex>, tensor<2xindex, "e">
  return %r : i1
}
