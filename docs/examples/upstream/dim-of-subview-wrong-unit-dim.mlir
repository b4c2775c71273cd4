// Upstream returns %k, not %n. With dynamic strides, getDroppedDims() drops the first unit dimension
// without looking at the shape.
// Symptom: invalid IR.
func.func @dim_of_subview_wrong_unit_dim(%m: memref<?x?x?x?xi32, strided<[?, ?, ?, ?], offset: ?>>, %n: index, %k: index) -> index {
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0, 0] [1, %n, %k, 1] [1, 1, 1, 1] : memref<?x?x?x?xi32, strided<[?, ?, ?, ?], offset: ?>> to memref<1x?x?xi32, strided<[?, ?, ?], offset: ?>>
  %d = memref.dim %s, %c1 : memref<1x?x?xi32, strided<[?, ?, ?], offset: ?>>
  return %d : index
}

// Upstream getDroppedDims() fails on steps other than 1 and its result is used anyway: casts rank 3 to
// rank 2, which does not verify. It may crash as well.
func.func @subview_constant_with_steps(%m: memref<8x8x8xi32>) -> memref<1x?xi32, strided<[128, 2]>> {
  %c3 = arith.constant 3 : index
  %s = memref.subview %m[0, 0, 0] [1, 1, %c3] [2, 2, 2] : memref<8x8x8xi32> to memref<1x?xi32, strided<[128, 2]>>
  return %s : memref<1x?xi32, strided<[128, 2]>>
}

// Upstream drops the wrong unit dimension and casts 3x1 to 1x3, which does not verify.
func.func @subview_of_cast_wrong_unit_dim(%m: memref<4x4x4xi32>) -> memref<1x3xi32, strided<[?, ?], offset: ?>> {
  %d = memref.cast %m : memref<4x4x4xi32> to memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>
  %s = memref.subview %d[0, 0, 0] [1, 3, 1] [1, 1, 1] : memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>> to memref<1x3xi32, strided<[?, ?], offset: ?>>
  return %s : memref<1x3xi32, strided<[?, ?], offset: ?>>
}
