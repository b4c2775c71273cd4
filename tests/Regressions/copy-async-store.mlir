// The stores have happened only after async.await_all.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate='generate-dma=false fast-mem-space=0' \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc

// CHECK: func.func
func.func @g(%out: memref<8xi32>, %x: i32) {
  %c8 = arith.constant 8 : index
  %g = async.create_group %c8 : !async.group
  affine.for %i = 0 to 8 {
    %t = async.execute {
      affine.store %x, %out[%i] : memref<8xi32>
      async.yield
    }
    %k = async.add_to_group %t, %g : !async.token
  }
  async.await_all %g
  return
}
