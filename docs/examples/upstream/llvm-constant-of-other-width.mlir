// The results are 4294967295, 4096 and -1. Upstream computes at the width of the attributes.
// Symptom: a wrong result.
// Keeps: llvm.zext
// Keeps: llvm.shl
// Keeps: llvm.or

func.func @llvm_zext_of_wider_attribute() -> i64 {
  %c = llvm.mlir.constant(-1 : index) : i32
  %r = llvm.zext %c : i32 to i64
  return %r : i64
}

func.func @llvm_shl_of_narrower_attribute() -> i32 {
  %a = llvm.mlir.constant(1 : i8) : i32
  %b = llvm.mlir.constant(12 : i32) : i32
  %r = llvm.shl %a, %b : i32
  return %r : i32
}

func.func @llvm_or_of_mixed_attributes() -> i32 {
  %a = llvm.mlir.constant(-1 : i8) : i32
  %b = llvm.mlir.constant(256 : i32) : i32
  %r = llvm.or %a, %b : i32
  return %r : i32
}
