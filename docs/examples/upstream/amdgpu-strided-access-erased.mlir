// Both accesses are in bounds. Upstream counts the gaps and the offset against the number of elements.
// Symptom: a wrong result.
// Keeps: amdgpu.raw_buffer_store
// Keeps: amdgpu.raw_buffer_load

func.func @amdgpu_strided_store_erased(%m: memref<4x4xf32, strided<[16, 1]>>, %x: f32) {
  %c1 = arith.constant 1 : i32
  amdgpu.raw_buffer_store %x -> %m[%c1, %c1] : f32 -> memref<4x4xf32, strided<[16, 1]>>, i32, i32
  return
}

func.func @amdgpu_offset_load_is_zero(%m: memref<4xf32, strided<[1], offset: 8>>) -> f32 {
  %c0 = arith.constant 0 : i32
  %r = amdgpu.raw_buffer_load %m[%c0] : memref<4xf32, strided<[1], offset: 8>>, i32 -> f32
  return %r : f32
}
