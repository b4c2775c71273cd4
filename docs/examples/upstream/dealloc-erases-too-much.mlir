// The token is in use, and the realloc frees its source.
// Symptom: invalid IR or a crash.

func.func @dealloc_of_async_alloc(%p: i1) -> !gpu.async.token {
  %m, %t = gpu.alloc async [] () : memref<4xf32>
  bufferization.dealloc (%m : memref<4xf32>) if (%p)
  return %t : !gpu.async.token
}

func.func @dealloc_of_realloc(%a: memref<2xf32>, %p: i1) {
  %m = memref.realloc %a : memref<2xf32> to memref<4xf32>
  bufferization.dealloc (%m : memref<4xf32>) if (%p)
  return
}
