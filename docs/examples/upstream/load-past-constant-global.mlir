// Upstream reads the initializer out of bounds: a crash here, and a constant that differs from run to
// run at index 5.
// Symptom: a crash.
memref.global "private" constant @g : memref<2xi32> = dense<[3, 4]>
func.func @f(%flag: i1, %x: i32) -> i32 {
  %r = scf.if %flag -> i32 {
    %m = memref.get_global @g : memref<2xi32>
    %v = affine.load %m[100000000000] : memref<2xi32>
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
