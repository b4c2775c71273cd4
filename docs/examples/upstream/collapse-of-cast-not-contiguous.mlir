// Upstream crashes in computeCollapsedType, since the cast's source is statically not contiguous.
// Symptom: a crash.
func.func private @use(memref<4xi32, strided<[1]>>)
func.func @f(%run: i1, %m: memref<2x2xi32, strided<[8, 1]>>) {
  scf.if %run {
    %d = memref.cast %m : memref<2x2xi32, strided<[8, 1]>> to memref<2x2xi32, strided<[?, 1]>>
    %r = memref.collapse_shape %d [[0, 1]] : memref<2x2xi32, strided<[?, 1]>> into memref<4xi32, strided<[1]>>
    func.call @use(%r) : (memref<4xi32, strided<[1]>>) -> ()
  }
  return
}
