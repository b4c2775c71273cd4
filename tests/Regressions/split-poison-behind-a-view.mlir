// A view only passes poison on, so it does not show that %k may be the place of a cut.
// RUN: mlir-ext-opt %s --ext-split-loops | FileCheck %s

// CHECK: scf.for
// CHECK-NOT: scf.for
func.func private @use(index)
func.func private @ask(index) -> i1
func.func private @use32(i32)
func.func @f(%A: memref<64xi32>, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %v = memref.subview %A[%k] [1] [1] : memref<64xi32> to memref<1xi32, strided<[1], offset: ?>>
  scf.for %i = %c0 to %c8 step %c1 {
    func.call @use(%i) : (index) -> ()
    %on = func.call @ask(%i) : (index) -> i1
    scf.if %on {
      %m = arith.minsi %i, %k : index
      func.call @use(%m) : (index) -> ()
      %x = memref.load %v[%c0] : memref<1xi32, strided<[1], offset: ?>>
      func.call @use32(%x) : (i32) -> ()
    }
  }
  return
}
