// Upstream returns %t, whose first extent need not be %n: with a zero extent in the group, the element
// count does not fix the dynamic one.
// Symptom: a wrong result.
func.func @expand_of_collapse_zero_size(%t: tensor<?x0xi32>, %n: index) -> tensor<?x0xi32> {
  %a = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xi32> into tensor<?xi32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [%n, 0] : tensor<?xi32> into tensor<?x0xi32>
  return %b : tensor<?x0xi32>
}

// Upstream replaces the pair by one collapse_shape, so the first extent is that of %t, not %n.
func.func @expand_of_collapse_zero_size_composed(%t: tensor<?x0x2x3xi32>, %n: index) -> tensor<?x0x6xi32> {
  %a = tensor.collapse_shape %t [[0, 1], [2, 3]] : tensor<?x0x2x3xi32> into tensor<?x6xi32>
  %b = tensor.expand_shape %a [[0, 1], [2]] output_shape [%n, 0, 6] : tensor<?x6xi32> into tensor<?x0x6xi32>
  return %b : tensor<?x0x6xi32>
}

// The other way round, the result has three times %n rows, and upstream gives those of %t.
func.func @collapse_of_expand_zero_size(%t: tensor<?x0xi32>, %n: index) -> tensor<?x0xi32> {
  %a = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 3, 0] : tensor<?x0xi32> into tensor<?x3x0xi32>
  %b = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x3x0xi32> into tensor<?x0xi32>
  return %b : tensor<?x0xi32>
}
