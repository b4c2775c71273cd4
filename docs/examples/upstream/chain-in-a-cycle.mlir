// The body of a module is a graph, in which an op can use its own result.
// Symptom: a hang.

%x = llvm.mlir.constant(1 : i32) : i32
%a = llvm.insertvalue %x, %a[0] : !llvm.array<2 x i32>
%r = llvm.extractvalue %a[1] : !llvm.array<2 x i32>
vector.print %r : i32
