// Hoisting would be wrong, invalid or wasteful in each of these.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers --allow-unregistered-dialect | FileCheck %s --implicit-check-not=subview

// CHECK: @task_outlives_the_iteration
func.func @task_outlives_the_iteration(%v: i8) {
  affine.for %i = 1 to 5 {
    %m = memref.alloc(%i) : memref<?xi8>
    %token = async.execute {
      %c0 = arith.constant 0 : index
      memref.store %v, %m[%c0] : memref<?xi8>
      async.yield
    }
  }
  return
}

func.func @dma_outlives_the_iteration(%from: memref<8xi8>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 5 {
    %m = memref.alloc(%i) : memref<?xi8, 1>
    memref.dma_start %from[%c0], %m[%c0], %i, %tag[%c0] : memref<8xi8>, memref<?xi8, 1>, memref<1xi32>
  }
  return
}

func.func @address_is_taken(%addresses: memref<5xindex>) {
  affine.for %i = 1 to 5 {
    %m = memref.alloc(%i) : memref<?xi8>
    %address = memref.extract_aligned_pointer_as_index %m : memref<?xi8> -> index
    affine.store %address, %addresses[%i] : memref<5xindex>
  }
  return
}

func.func @buffer_is_stored(%list: memref<5xmemref<?xi8>>) {
  affine.for %i = 1 to 5 {
    %m = memref.alloc(%i) : memref<?xi8>
    memref.store %m, %list[%i] : memref<5xmemref<?xi8>>
  }
  return
}

func.func @buffer_is_carried(%first: memref<?xi8>) -> memref<?xi8> {
  %last = affine.for %i = 1 to 5 iter_args(%previous = %first) -> memref<?xi8> {
    %m = memref.alloc(%i) : memref<?xi8>
    affine.yield %m : memref<?xi8>
  }
  return %last : memref<?xi8>
}

func.func @user_is_unknown() {
  affine.for %i = 1 to 5 {
    %m = memref.alloc(%i) : memref<?xi8>
    "other.use"(%m) : (memref<?xi8>) -> ()
  }
  return
}

func.func @user_is_in_an_unknown_region(%v: i8) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 5 {
    %m = memref.alloc(%i) : memref<?xi8>
    "other.later"() ({
      memref.store %v, %m[%c0] : memref<?xi8>
    }) : () -> ()
  }
  return
}

func.func @stack_is_released_by_a_scope(%v: i8) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 5 {
    memref.alloca_scope {
      %m = memref.alloca(%i) : memref<?xi8>
      memref.store %v, %m[%c0] : memref<?xi8>
    }
  }
  return
}

func.func @each_frame_would_grow(%n: index, %v: i8) {
  affine.for %i = 0 to %n step 512 {
    %size = affine.min affine_map<(i)[n] -> (512, n - i)>(%i)[%n]
    %m = memref.alloca(%size) : memref<?xi8>
    affine.store %v, %m[0] : memref<?xi8>
    func.call @each_frame_would_grow(%i, %v) : (index, i8) -> ()
  }
  return
}

func.func @bound_is_far_above_the_size(%n: index, %v: i8) {
  affine.for %i = 0 to 4 {
    %size = affine.min affine_map<(i)[n] -> (n mod 5000000000000, (i * 7) mod 4 + 4000000000000)>(%i)[%n]
    %m = memref.alloc(%size) : memref<?xi8>
    affine.store %v, %m[0] : memref<?xi8>
  }
  return
}
