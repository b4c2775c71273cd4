// The loop is undefined, but need not be reached. Upstream crashes.
// Symptom: a crash.
func.func @f(%taken: i1, %m: memref<4xindex>) {
  scf.if %taken {
    affine.for %i = 0 to 4 step 0 {
      %r = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
      memref.store %r, %m[%i] : memref<4xindex>
    }
  }
  return
}
