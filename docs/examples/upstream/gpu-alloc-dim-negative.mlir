// Upstream crashes: indexes the shape with a negative dimension.
// Symptom: a crash.
func.func @f(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %m = gpu.alloc (%x) : memref<?xf32>
    %k = arith.constant -100000000 : index
    %v = memref.dim %m, %k : memref<?xf32>
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}
