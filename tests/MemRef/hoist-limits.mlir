// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers='max-bytes=48 max-stack-bytes=24' | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers='max-bytes=47 max-stack-bytes=23' | same-behavior %s - \
// RUN:   | FileCheck %s --check-prefix=LESS

// CHECK-LABEL: @at_the_limits
// CHECK-DAG: memref.alloc() : memref<12xi32>
// CHECK-DAG: memref.alloca() : memref<12xi16>
// CHECK: affine.for
// CHECK-NOT: dealloc
// LESS-LABEL: @at_the_limits
// LESS-NOT: memref<12x
func.func @at_the_limits(%a: i32, %b: i16) {
  affine.for %i = 0 to 40 {
    %size = affine.apply affine_map<(i) -> ((i * 5 + 1) mod 12 + 1)>(%i)
    %heap = memref.alloc(%size) : memref<?xi32>
    affine.store %a, %heap[0] : memref<?xi32>
    %stack = memref.alloca(%size) : memref<?xi16>
    affine.store %b, %stack[0] : memref<?xi16>
  }
  return
}

// CHECK-LABEL: @stack_limit_is_for_the_function
// CHECK: memref.alloca() : memref<16xi8>
// CHECK-NEXT: affine.for
// CHECK: memref.alloca(%{{.*}}) : memref<?xi8>
// LESS-LABEL: @stack_limit_is_for_the_function
func.func @stack_limit_is_for_the_function(%v: i8) {
  affine.for %i = 1 to 17 {
    %first = memref.alloca(%i) : memref<?xi8>
    affine.store %v, %first[0] : memref<?xi8>
    %second = memref.alloca(%i) : memref<?xi8>
    affine.store %v, %second[0] : memref<?xi8>
  }
  return
}

// CHECK-LABEL: @always_empty
// CHECK-NOT: memref<0x
// LESS-LABEL: @always_empty
func.func @always_empty(%sizes: memref<index>) {
  affine.for %i = 0 to 3 {
    %none = affine.apply affine_map<(i) -> (i floordiv 8)>(%i)
    %m = memref.alloc(%none) : memref<?xi32>
    %c0 = arith.constant 0 : index
    %size = memref.dim %m, %c0 : memref<?xi32>
    affine.store %size, %sizes[] : memref<index>
  }
  return
}
