// Upstream folds the memref.cast ops away, which leaves static shapes that differ, so the op does not
// verify.
// Symptom: invalid IR.
func.func @f(%f: i1, %a: memref<4xf32>, %b: memref<8xf32>) {
  %c = memref.cast %a : memref<4xf32> to memref<?xf32>
  %d = memref.cast %b : memref<8xf32> to memref<?xf32>
  scf.if %f {
    gpu.memcpy %c, %d : memref<?xf32>, memref<?xf32>
  }
  return
}
