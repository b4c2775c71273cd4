// The first clone outlives its source, the second makes it contiguous, the token of the third is in use, and the fourth is a result of its own.
// Symptom: a wrong result or invalid IR.

func.func @clone_source_freed_in_region(%m: memref<f32>, %p: i1) -> f32 {
  %c = bufferization.clone %m : memref<f32> to memref<f32>
  scf.if %p {
    memref.dealloc %m : memref<f32>
  }
  %r = memref.load %c[] : memref<f32>
  memref.dealloc %c : memref<f32>
  return %r : f32
}

func.func @clone_changes_layout(%m: memref<4xf32, strided<[?], offset: ?>>) -> memref<4xf32> {
  %c = bufferization.clone %m : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
  memref.dealloc %m : memref<4xf32, strided<[?], offset: ?>>
  return %c : memref<4xf32>
}

func.func @clone_async_dealloc(%m: memref<4xf32>) -> (memref<4xf32>, !gpu.async.token) {
  %c = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %t = gpu.dealloc async [] %m : memref<4xf32>
  return %c, %t : memref<4xf32>, !gpu.async.token
}

func.func @clone_is_returned(%a: memref<f32>, %b: memref<f32>, %p: i1) -> memref<f32> {
  %m = arith.select %p, %a, %b : memref<f32>
  %c = bufferization.clone %m : memref<f32> to memref<f32>
  memref.dealloc %m : memref<f32>
  return %c : memref<f32>
}
