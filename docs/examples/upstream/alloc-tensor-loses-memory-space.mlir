// The buffer has to be in memory space 1.
// Symptom: a wrong result.
// Keeps: memory_space = 1

func.func @alloc_tensor_memory_space() -> tensor<?xf32> {
  %n = arith.constant 3 : index
  %t = bufferization.alloc_tensor(%n) {memory_space = 1 : i64} : tensor<?xf32>
  return %t : tensor<?xf32>
}
