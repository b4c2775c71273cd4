// Upstream builds a vector.load on a memref of stride 2, which does not verify.
// Symptom: invalid IR.
func.func @maskedload_all_true_strided(%m: memref<8xi32, strided<[2]>>, %i: index, %p: vector<4xi32>) -> vector<4xi32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %r = vector.maskedload %m[%i], %all, %p : memref<8xi32, strided<[2]>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}

// Upstream builds a vector.store on a memref of stride 2, which does not verify.
func.func @compressstore_all_true_strided(%m: memref<8xi32, strided<[2]>>, %i: index, %p: vector<4xi32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  vector.compressstore %m[%i], %all, %p : memref<8xi32, strided<[2]>>, vector<4xi1>, vector<4xi32>
  return
}
