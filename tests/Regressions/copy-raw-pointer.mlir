// @main returns 4: the llvm.load sees each store.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate='generate-dma=false fast-mem-space=0' \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc

// CHECK: memref.alloc
func.func @main() -> i32 {
  %m = memref.alloc() : memref<4xi32>
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  affine.store %zero, %m[0] : memref<4xi32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<4xi32> -> index
  %bits = arith.index_cast %address : index to i64
  %p = llvm.inttoptr %bits : i64 to !llvm.ptr
  %r = affine.for %i = 0 to 4 iter_args(%sum = %zero) -> i32 {
    affine.store %one, %m[%i] : memref<4xi32>
    %v = llvm.load %p : !llvm.ptr -> i32
    %s = arith.addi %sum, %v : i32
    affine.yield %s : i32
  }
  return %r : i32
}
