// Only the first %n elements are touched.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate | same-behavior %s -

func.func @f(%m: memref<?xi32>, %n: index) {
  %one = arith.constant 1 : i32
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [1024], strides: [1] : memref<?xi32> to memref<1024xi32>
  affine.for %i = 0 to %n {
    %x = affine.load %v[%i] : memref<1024xi32>
    %y = arith.addi %x, %one : i32
    affine.store %y, %v[%i] : memref<1024xi32>
  }
  return
}
