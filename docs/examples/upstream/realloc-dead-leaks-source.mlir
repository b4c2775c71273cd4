// Upstream erases the realloc and the dealloc, so %m is never freed. Results do not change; a free is
// lost.
// Symptom: a wrong result.
func.func @f(%m: memref<4xi32>) {
  %r = memref.realloc %m : memref<4xi32> to memref<8xi32>
  memref.dealloc %r : memref<8xi32>
  return
}
