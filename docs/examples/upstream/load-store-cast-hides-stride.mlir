// Upstream bypasses the cast that states the unit stride; the load and the store no longer verify.
// Symptom: invalid IR.
func.func @f(%m: memref<8xi32, strided<[?]>>, %w: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c = memref.cast %m : memref<8xi32, strided<[?]>> to memref<8xi32, strided<[1]>>
  %r = vector.load %c[%c0] : memref<8xi32, strided<[1]>>, vector<4xi32>
  vector.store %w, %c[%c0] : memref<8xi32, strided<[1]>>, vector<4xi32>
  return %r : vector<4xi32>
}
