// No cast changes the memory space, and a buffer with a dynamic offset needs a symbol for it.
// Symptom: invalid IR.

func.func @to_buffer_unranked_memory_space(%m: memref<*xf32>) -> memref<*xf32, 1> {
  %t = bufferization.to_tensor %m : memref<*xf32> to tensor<*xf32>
  %b = bufferization.to_buffer %t : tensor<*xf32> to memref<*xf32, 1>
  return %b : memref<*xf32, 1>
}

func.func @to_buffer_copy_dynamic_layout(%m: memref<4xf32, strided<[?], offset: ?>>) -> memref<4xf32, strided<[1], offset: ?>> {
  %t = bufferization.to_tensor %m : memref<4xf32, strided<[?], offset: ?>> to tensor<4xf32>
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  return %b : memref<4xf32, strided<[1], offset: ?>>
}

// Only the cast hides that the shapes differ.
func.func @destination_of_other_shape(%t: tensor<2xf32>, %u: tensor<1xf32>) -> tensor<1xf32> {
  %open = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %r = bufferization.materialize_in_destination %open in %u : (tensor<?xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
