// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate='generate-dma fast-mem-space=2' \
// RUN:   | same-behavior %s - | FileCheck %s --check-prefix=DMA
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate=fast-mem-capacity=1 \
// RUN:   | same-behavior %s - | FileCheck %s --check-prefix=SMALL

func.func private @touch(memref<16xi32>)

// CHECK-LABEL: @block
// CHECK: memref.alloc() : memref<12x40xi32, 1>
// DMA-LABEL: @block
// DMA-COUNT-2: affine.dma_start
// SMALL-LABEL: @block
// SMALL: affine.for
// SMALL-NEXT: memref.alloc() : memref<1x40xi32, 1>
func.func @block(%m: memref<16x48xi32>, %a: i32) {
  affine.for %i = 2 to 14 {
    affine.for %j = 3 to 43 {
      %v = affine.load %m[%i, %j] : memref<16x48xi32>
      %s = arith.addi %v, %a : i32
      affine.store %s, %m[%i, %j] : memref<16x48xi32>
    }
  }
  return
}

// CHECK-LABEL: @overwritten
// CHECK-NOT: affine.load %arg0
// CHECK: return
func.func @overwritten(%m: memref<16xi32>, %a: i32) {
  affine.for %i = 4 to 12 {
    affine.store %a, %m[%i] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @stores_with_gaps
// CHECK: affine.load %arg0
// CHECK: affine.load %arg1
func.func @stores_with_gaps(%strided: memref<16xi32> {llvm.noalias}, %guarded: memref<16xi32> {llvm.noalias},
                            %a: i32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.store %a, %strided[%i * 2] : memref<16xi32>
    affine.if affine_set<(i)[n] : (i - n >= 0)>(%i)[%n] {
      affine.store %a, %guarded[%i] : memref<16xi32>
    }
  }
  return
}

// CHECK-LABEL: @rank_zero
// CHECK: memref.alloc() : memref<i32, 1>
func.func @rank_zero(%m: memref<i32>, %a: i32) {
  affine.for %i = 0 to 3 {
    %v = affine.load %m[] : memref<i32>
    %s = arith.muli %v, %a : i32
    affine.store %s, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @reached_otherwise
// CHECK-NOT: memref.alloc
func.func @reached_otherwise(%plain: memref<16xi32> {llvm.noalias}, %called: memref<16xi32> {llvm.noalias},
                             %aliased: memref<16xi32> {llvm.noalias}, %a: i32) {
  %alias = memref.cast %aliased : memref<16xi32> to memref<?xi32>
  affine.for %i = 1 to 8 {
    memref.store %a, %plain[%i] : memref<16xi32>
    %v = affine.load %plain[%i - 1] : memref<16xi32>
    affine.store %v, %called[%i] : memref<16xi32>
    func.call @touch(%called) : (memref<16xi32>) -> ()
    %w = affine.load %alias[%i - 1] : memref<?xi32>
    affine.store %w, %aliased[%i] : memref<16xi32>
  }
  return
}
