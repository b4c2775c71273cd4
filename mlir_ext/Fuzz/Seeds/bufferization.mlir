// Inputs on which the folders and canonicalization patterns of the bufferization dialect fire.

func.func @alloc_tensor_of_constant_size(%n: index) -> tensor<?x?xf32> {
  %three = arith.constant 3 : index
  %t = bufferization.alloc_tensor(%n, %three) : tensor<?x?xf32>
  return %t : tensor<?x?xf32>
}

func.func @dim_of_alloc_tensor(%n: index, %x: tensor<2x?xf32>) -> (index, index) {
  %one = arith.constant 1 : index
  %fresh = bufferization.alloc_tensor(%n) : tensor<2x?xf32>
  %copy = bufferization.alloc_tensor() copy(%x) : tensor<2x?xf32>
  %a = tensor.dim %fresh, %one : tensor<2x?xf32>
  %b = tensor.dim %copy, %one : tensor<2x?xf32>
  return %a, %b : index, index
}

func.func @clone_of_cast(%m: memref<4xf32>) -> memref<?xf32> {
  %cast = memref.cast %m : memref<4xf32> to memref<?xf32>
  %clone = bufferization.clone %cast : memref<?xf32> to memref<?xf32>
  return %clone : memref<?xf32>
}

func.func @unused_clone(%m: memref<4xf32>) -> memref<4xf32> {
  %clone = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  return %m : memref<4xf32>
}

func.func @clone_is_freed(%m: memref<4xf32>, %i: index) -> f32 {
  %clone = bufferization.clone %m : memref<4xf32> to memref<?xf32>
  %v = memref.load %clone[%i] : memref<?xf32>
  memref.dealloc %clone : memref<?xf32>
  return %v : f32
}

func.func @source_of_clone_is_freed(%v: f32) -> memref<f32> {
  %m = memref.alloc() : memref<f32>
  memref.store %v, %m[] : memref<f32>
  %clone = bufferization.clone %m : memref<f32> to memref<f32>
  memref.dealloc %m : memref<f32>
  return %clone : memref<f32>
}

func.func @tensor_round_trip(%t: tensor<4xf32>) -> tensor<4xf32> {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %same = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %same : tensor<4xf32>
}

func.func @buffer_round_trip(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>) {
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %same = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %cast = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  return %same, %cast : memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>
}

func.func @buffer_round_trip_needs_copy(%m: memref<?xf32, strided<[?], offset: ?>>) -> memref<?xf32> {
  %t = bufferization.to_tensor %m : memref<?xf32, strided<[?], offset: ?>> to tensor<?xf32>
  %copy = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  return %copy : memref<?xf32>
}

func.func @unranked_buffer_round_trip(%m: memref<*xf32>) -> memref<*xf32> {
  %t = bufferization.to_tensor %m : memref<*xf32> to tensor<*xf32>
  %same = bufferization.to_buffer %t : tensor<*xf32> to memref<*xf32>
  return %same : memref<*xf32>
}

func.func @dim_across_conversion(%m: memref<?xf32>, %t: tensor<?xf32>) -> (index, index) {
  %zero = arith.constant 0 : index
  %tensor = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %a = tensor.dim %tensor, %zero : tensor<?xf32>
  %b = memref.dim %buffer, %zero : memref<?xf32>
  return %a, %b : index, index
}

func.func @load_from_buffer_of_tensor(%t: tensor<4xf32>, %i: index) -> f32 {
  %m = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  %v = memref.load %m[%i] : memref<4xf32>
  return %v : f32
}

func.func @buffer_of_cast(%t: tensor<2x4xf32>) -> memref<?x4xf32> {
  %cast = tensor.cast %t : tensor<2x4xf32> to tensor<?x4xf32>
  %m = bufferization.to_buffer %cast read_only : tensor<?x4xf32> to memref<?x4xf32>
  return %m : memref<?x4xf32>
}

func.func @materialize_cast(%t: tensor<4xf32>, %into: tensor<?xf32>) -> tensor<?xf32> {
  %cast = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = bufferization.materialize_in_destination %cast in %into : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @dealloc_with_duplicates(%m: memref<4xf32>, %kept: memref<4xf32>, %p: i1, %q: i1) -> (i1, i1) {
  %a, %b = bufferization.dealloc (%m, %m, %m : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%p, %p, %q) retain (%kept, %kept : memref<4xf32>, memref<4xf32>)
  return %a, %b : i1, i1
}

func.func @dealloc_never(%m: memref<4xf32>, %kept: memref<4xf32>) -> i1 {
  %false = arith.constant false
  %owned = bufferization.dealloc (%m : memref<4xf32>) if (%false) retain (%kept : memref<4xf32>)
  return %owned : i1
}

func.func @dealloc_base_of_alloc(%p: i1) -> (memref<4xf32>, i1) {
  %m = memref.alloc() : memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  %owned = bufferization.dealloc (%base : memref<f32>) if (%p) retain (%m : memref<4xf32>)
  return %m, %owned : memref<4xf32>, i1
}

func.func @dealloc_unused_alloc(%other: memref<4xf32>, %kept: memref<4xf32>, %p: i1) -> i1 {
  %m = memref.alloc() : memref<4xf32>
  %owned = bufferization.dealloc (%m, %other : memref<4xf32>, memref<4xf32>) if (%p, %p) retain (%kept : memref<4xf32>)
  return %owned : i1
}
