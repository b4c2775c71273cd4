// The result has %n rows, and upstream gives those of %m.
// Symptom: a wrong result.
func.func @f(%m: memref<?x0xi32>, %n: index) -> memref<?x0xi32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x0xi32> into memref<?xi32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%n, 0] : memref<?xi32> into memref<?x0xi32>
  return %r : memref<?x0xi32>
}

// The other way round, it has three times %n rows.
func.func @g(%m: memref<?x0xi32>, %n: index) -> memref<?x0xi32> {
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [%n, 3, 0] : memref<?x0xi32> into memref<?x3x0xi32>
  %r = memref.collapse_shape %split [[0, 1], [2]] : memref<?x3x0xi32> into memref<?x0xi32>
  return %r : memref<?x0xi32>
}
