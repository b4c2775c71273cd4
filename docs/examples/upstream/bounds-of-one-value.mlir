func.func @f(%m: memref<64xindex>, %n: index) {
  affine.for %i = 3 to 9 step 32 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to affine_map<(i) -> (i * 2 + 1)>(%i) {
      affine.for %k = affine_map<(i) -> (i - 1)>(%i) to affine_map<(i, j) -> (i + j)>(%i, %j) {
        affine.store %j, %m[%k] : memref<64xindex>
      }
    }
  }
  return
}
