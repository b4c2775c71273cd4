// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers | same-behavior %s - | FileCheck %s

func.func private @keep(memref<?xi32>)

// CHECK-LABEL: @tile
// CHECK: memref.alloc() : memref<8xi32>
// CHECK: scf.for
// CHECK-NOT: memref.{{(de)?}}alloc
// CHECK: }
// CHECK: memref.dealloc
func.func @tile(%from: memref<24xi32>, %to: memref<24xi32>, %n: index) {
  %zero = arith.constant 0 : index
  %step = arith.constant 8 : index
  scf.for %i = %zero to %n step %step {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %tile = memref.alloc(%size) : memref<?xi32>
    %in = memref.subview %from[%i] [%size] [1] : memref<24xi32> to memref<?xi32, strided<[1], offset: ?>>
    %out = memref.subview %to[%i] [%size] [1] : memref<24xi32> to memref<?xi32, strided<[1], offset: ?>>
    memref.copy %in, %tile : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32>
    memref.copy %tile, %out : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
    memref.dealloc %tile : memref<?xi32>
  }
  return
}

// The bound is negative if the loop does not run.
// CHECK-LABEL: @symbolic_bound
// CHECK: affine.max
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: affine.for
func.func @symbolic_bound(%n: index, %out: memref<index>) {
  affine.for %i = 1 to %n {
    %row = memref.alloc(%i) : memref<?xindex>
    affine.store %i, %row[%i - 1] : memref<?xindex>
    %v = affine.load %row[%i - 1] : memref<?xindex>
    affine.store %v, %out[] : memref<index>
  }
  return
}

// CHECK-LABEL: @escapes_or_is_shared
// CHECK: affine.for
// CHECK-NEXT: memref.alloc
// CHECK: affine.parallel
// CHECK-NEXT: memref.alloc
func.func @escapes_or_is_shared(%a: i32) {
  affine.for %i = 1 to 4 {
    %passed = memref.alloc(%i) : memref<?xi32>
    func.call @keep(%passed) : (memref<?xi32>) -> ()
  }
  affine.parallel (%i) = (1) to (4) {
    %private = memref.alloc(%i) : memref<?xi32>
    affine.store %a, %private[0] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @stack
// CHECK: memref.alloca() : memref<3xi32>
// CHECK: affine.for
// CHECK: memref.alloca(%{{.*}}) : memref<?xi32>
func.func @stack(%size: i16, %a: i32) {
  affine.for %i = 1 to 4 {
    %small = memref.alloca(%i) : memref<?xi32>
    affine.store %a, %small[0] : memref<?xi32>
    %n = arith.index_castui %size : i16 to index
    %loose = memref.alloca(%n) : memref<?xi32>
    affine.store %a, %loose[0] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @view_of_a_view
// CHECK: memref.alloc() : memref<4x4xi32>
// CHECK-COUNT-3: memref.subview {{.*}} to memref<{{.*}}strided<[4, 1]
func.func @view_of_a_view(%a: i32) {
  affine.for %i = 2 to 5 {
    %m = memref.alloc(%i, %i) : memref<?x?xi32>
    %view = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x?xi32> to memref<2x2xi32, strided<[?, 1]>>
    %inner = memref.subview %view[0, 0] [2, 1] [1, 1]
        : memref<2x2xi32, strided<[?, 1]>> to memref<2x1xi32, strided<[?, 1]>>
    affine.store %a, %inner[1, 0] : memref<2x1xi32, strided<[?, 1]>>
  }
  return
}
