// The new type is right, but the size that became a static 1 makes the verifier drop the other unit
// dimension and reject the op.
// Symptom: invalid IR.
func.func @f(%m: memref<?x?x?xi32, strided<[?, 4, ?]>>, %n: index) -> memref<?x?xi32, strided<[?, 4]>> {
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : memref<?x?x?xi32, strided<[?, 4, ?]>> to memref<?x?xi32, strided<[?, 4]>>
  return %s : memref<?x?xi32, strided<[?, 4]>>
}
