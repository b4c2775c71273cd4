// Upstream returns the source, whose dynamic offset need not be 0.
// Symptom: a wrong result.
func.func @f(%m: memref<2xi32, strided<[1], offset: ?>>) -> memref<2xi32, strided<[1], offset: ?>> {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<2xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
  return %r : memref<2xi32, strided<[1], offset: ?>>
}
