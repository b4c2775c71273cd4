// An attribute names each function, so either may be called with overlapping arguments.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate | FileCheck %s

// CHECK-NOT: memref.alloc
func.func @user() attributes {
  x.first = #acc.routine_info<[@bare]>, x.second = [#acc.routine_info<[@listed]>]} {
  return
}
func.func private @bare(%a: memref<4xf32>, %b: memref<4xf32>) {
  affine.for %i = 0 to 3 {
    %v = affine.load %a[%i] : memref<4xf32>
    affine.store %v, %b[%i + 1] : memref<4xf32>
  }
  return
}
func.func private @listed(%a: memref<4xf32>, %b: memref<4xf32>) {
  affine.for %i = 0 to 3 {
    %v = affine.load %a[%i] : memref<4xf32>
    affine.store %v, %b[%i + 1] : memref<4xf32>
  }
  return
}
