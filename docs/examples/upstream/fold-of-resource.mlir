// The elements of a resource cannot be read as attributes.
// Symptom: a crash.

func.func @llvm_extract_of_resource_constant() -> i32 {
  %c = llvm.mlir.constant(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>
  %r = llvm.extractvalue %c[1] : !llvm.array<2 x i32>
  return %r : i32
}

func.func @spirv_extract_of_resource_constant() -> i32 {
  %m = arith.constant dense_resource<blob> : vector<2xi32>
  %r = spirv.CompositeExtract %m[1 : i32] : vector<2xi32>
  return %r : i32
}
