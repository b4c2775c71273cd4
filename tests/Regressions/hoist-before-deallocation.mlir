// The input frees nothing, so neither does the output, and the deallocation pipeline accepts it.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers --buffer-deallocation-pipeline | FileCheck %s

// CHECK: func.func
func.func @f(%a: memref<100xf32>) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c100 = arith.constant 100 : index
  scf.for %i = %c0 to %c100 step %c32 {
    %n = affine.min affine_map<(i) -> (32, 100 - i)>(%i)
    %tile = memref.alloc(%n) : memref<?xf32>
    %part = memref.subview %a[%i] [%n] [1] : memref<100xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.exp ins(%part : memref<?xf32, strided<[1], offset: ?>>) outs(%tile : memref<?xf32>)
    memref.copy %tile, %part : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  }
  return
}
