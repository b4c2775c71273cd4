// Upstream makes the first index -73741824, and the second 255, which is -1 as an i8.
// Symptom: a wrong result.
// Keeps: [1000000000
// Keeps: %arg0[%0]

func.func @llvm_gep_truncates_large_index(%p: !llvm.ptr) -> !llvm.ptr {
  %i = llvm.mlir.constant(1 : i32) : i32
  %r = llvm.getelementptr %p[1000000000, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  return %r : !llvm.ptr
}

func.func @llvm_gep_of_wider_attribute(%p: !llvm.ptr) -> !llvm.ptr {
  %i = llvm.mlir.constant(255 : i32) : i8
  %r = llvm.getelementptr %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  return %r : !llvm.ptr
}
