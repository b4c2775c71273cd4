// @main spreads element 0 over the memref, as it does when the pass runs on the module.
// RUN: mlir-ext-opt %s --pass-pipeline='builtin.module(func.func(ext-affine-data-copy-generate))' \
// RUN:   | same-behavior %s -

func.func private @scan(%from: memref<8xi32>, %to: memref<8xi32>) {
  affine.for %i = 0 to 7 {
    %v = affine.load %from[%i] : memref<8xi32>
    affine.store %v, %to[%i + 1] : memref<8xi32>
  }
  return
}
func.func @main(%m: memref<8xi32>) {
  func.call @scan(%m, %m) : (memref<8xi32>, memref<8xi32>) -> ()
  return
}
