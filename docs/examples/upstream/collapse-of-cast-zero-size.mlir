// Upstream infers the size 0 for the group, and the verifier wants a dynamic one.
// Symptom: invalid IR.
func.func @f(%m: memref<0x?xf32>) -> memref<?xf32> {
  %any = memref.cast %m : memref<0x?xf32> to memref<?x?xf32>
  %r = memref.collapse_shape %any [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %r : memref<?xf32>
}
