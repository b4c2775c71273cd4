// Upstream puts a maskedload, which is not maskable, inside the vector.mask; it does not verify.
// Symptom: invalid IR.
func.func @gather_contiguous_in_mask(%m: memref<8xi32>, %i: index, %outer: vector<4xi1>, %inner: vector<4xi1>, %p: vector<4xi32>) -> vector<4xi32> {
  %s = vector.step : vector<4xindex>
  %r = vector.mask %outer { vector.gather %m[%i] [%s], %inner, %p : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// Upstream compares the indices as unsigned, so [0, 1, -2, -1] counts as 0..3. The lowering to
// getelementptr sign-extends them.
func.func @gather_scatter_narrow_indices(%m: memref<8xi32>, %k: vector<4xi1>, %p: vector<4xi32>) -> vector<4xi32> {
  %c3 = arith.constant 3 : index
  %s = arith.constant dense<[0, 1, -2, -1]> : vector<4xi2>
  %r = vector.gather %m[%c3] [%s], %k, %p : memref<8xi32>, vector<4xi2>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %m[%c3] [%s], %k, %p : memref<8xi32>, vector<4xi2>, vector<4xi1>, vector<4xi32>
  return %r : vector<4xi32>
}
