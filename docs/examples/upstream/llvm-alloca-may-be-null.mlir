// Outside address space 0, LLVM allows an object at address 0. Upstream gives false.
// Symptom: a wrong result.
// Keeps: llvm.icmp

func.func @llvm_alloca_is_not_null_in_other_space(%n: i32) -> i1 {
  %p = llvm.alloca %n x i32 : (i32) -> !llvm.ptr<5>
  %null = llvm.mlir.zero : !llvm.ptr<5>
  %r = llvm.icmp "eq" %p, %null : !llvm.ptr<5>
  return %r : i1
}
