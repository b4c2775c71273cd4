// RUN: mlir-opt %s --generate-runtime-verification -o %t
// RUN: mlir-ext-opt %t --ext-simplify-loops | same-behavior %t - | FileCheck %s
// RUN: mlir-ext-opt %t --ext-simplify-loops=remarks -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY

// The check of the load holds. That of the store can fail, and stays between the two.
// CHECK-NOT: cf.assert
// CHECK: memref.load
// CHECK: cf.assert %{{.*}}, "{{.*}}out-of-bounds access
// CHECK-NEXT: memref.store
// WHY: remark: cf.assert stays: it needs %arg2 + 1 <= %{{[a-z_0-9]+}}, which may fail (%arg2 is at least 0;
func.func @copy(%from: memref<?xi32>, %to: memref<?xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = memref.dim %from, %zero : memref<?xi32>
  scf.for %i = %zero to %n step %one {
    %x = memref.load %from[%i] : memref<?xi32>
    memref.store %x, %to[%i] : memref<?xi32>
  }
  return
}
