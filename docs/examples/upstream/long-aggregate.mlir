!array = !llvm.array<3 x i32>
llvm.func @all(...)
func.func @f(%x: i32, %y: i32) {
  %a = llvm.mlir.poison : !array
  %b = llvm.insertvalue %x, %a[0] : !array
  %c = llvm.insertvalue %y, %b[1] : !array
  %d = llvm.insertvalue %y, %c[0] : !array
  %e0 = llvm.extractvalue %d[0] : !array
  %e1 = llvm.extractvalue %d[1] : !array
  %e2 = llvm.extractvalue %d[2] : !array
  %e3 = llvm.extractvalue %d[0] : !array
  %e4 = llvm.extractvalue %d[1] : !array
  %e5 = llvm.extractvalue %d[2] : !array
  %e6 = llvm.extractvalue %d[0] : !array
  %e7 = llvm.extractvalue %d[1] : !array
  %e8 = llvm.extractvalue %d[2] : !array
  %e9 = llvm.extractvalue %d[0] : !array
  %e10 = llvm.extractvalue %d[1] : !array
  %e11 = llvm.extractvalue %d[2] : !array
  %e12 = llvm.extractvalue %d[0] : !array
  %e13 = llvm.extractvalue %d[1] : !array
  %e14 = llvm.extractvalue %d[2] : !array
  %e15 = llvm.extractvalue %d[0] : !array
  %e16 = llvm.extractvalue %d[1] : !array
  %e17 = llvm.extractvalue %d[2] : !array
  %e18 = llvm.extractvalue %d[0] : !array
  %e19 = llvm.extractvalue %d[1] : !array
  %e20 = llvm.extractvalue %d[2] : !array
  %e21 = llvm.extractvalue %d[0] : !array
  %e22 = llvm.extractvalue %d[1] : !array
  %e23 = llvm.extractvalue %d[2] : !array
  %e24 = llvm.extractvalue %d[0] : !array
  %e25 = llvm.extractvalue %d[1] : !array
  %e26 = llvm.extractvalue %d[2] : !array
  %e27 = llvm.extractvalue %d[0] : !array
  %e28 = llvm.extractvalue %d[1] : !array
  %e29 = llvm.extractvalue %d[2] : !array
  %e30 = llvm.extractvalue %d[0] : !array
  %e31 = llvm.extractvalue %d[1] : !array
  %e32 = llvm.extractvalue %d[2] : !array
  llvm.call @all(%e0, %e1, %e2, %e3, %e4, %e5, %e6, %e7, %e8, %e9, %e10, %e11, %e12, %e13, %e14, %e15, %e16, %e17, %e18, %e19, %e20, %e21, %e22, %e23, %e24, %e25, %e26, %e27, %e28, %e29, %e30, %e31, %e32) vararg(!llvm.func<void (...)>) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}
