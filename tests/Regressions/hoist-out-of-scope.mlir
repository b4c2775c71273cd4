// The alloca stays in its only allocation scope.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers | FileCheck %s

// CHECK: memref.alloca
affine.for %i = 0 to 100 step 32 {
  %n = affine.min affine_map<(i) -> (32, 100 - i)>(%i)
  %t = memref.alloca(%n) : memref<?xindex>
  affine.store %i, %t[0] : memref<?xindex>
}
