// The load gives the stored value.
// Symptom: a wrong result.

func.func @load_of_written_buffer(%t: tensor<f32>, %v: f32) -> f32 {
  %m = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %v, %m[] : memref<f32>
  %r = memref.load %m[] : memref<f32>
  return %r : f32
}
