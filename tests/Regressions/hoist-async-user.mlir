// Each task has a buffer of its own, which outlives the iteration.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers | FileCheck %s --implicit-check-not=memref.subview

// CHECK: scf.for
// CHECK: memref.alloc
func.func @f(%out: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c60 = arith.constant 60 : index
  %g = async.create_group %c8 : !async.group
  scf.for %i = %c0 to %c60 step %c8 {
    %size = affine.min affine_map<(i) -> (8, 60 - i)>(%i)
    %b = memref.alloc(%size) : memref<?xi32>
    %x = arith.index_cast %i : index to i32
    memref.store %x, %b[%c0] : memref<?xi32>
    %t = async.execute {
      %v = memref.load %b[%c0] : memref<?xi32>
      memref.store %v, %out[%i] : memref<64xi32>
      memref.dealloc %b : memref<?xi32>
      async.yield
    }
    %k = async.add_to_group %t, %g : !async.token
  }
  async.await_all %g
  return
}
