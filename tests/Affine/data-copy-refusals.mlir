// A copy would be wrong, invalid or huge in each of these.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate | FileCheck %s --implicit-check-not=', 1>'

func.func private @unknown()

// CHECK: @argument_may_be_a_global
func.func @argument_may_be_a_global(%m: memref<8xi8>, %v: i8) {
  affine.for %i = 0 to 8 {
    affine.store %v, %m[%i] : memref<8xi8>
    func.call @unknown() : () -> ()
  }
  return
}

func.func @overlapping_layout(%m: memref<3x3xi8, strided<[2, 1]>>, %v: i8) {
  affine.for %i = 0 to 3 {
    affine.store %v, %m[%i, %i] : memref<3x3xi8, strided<[2, 1]>>
  }
  return
}

func.func private @called_indirectly(%from: memref<8xi8>, %to: memref<8xi8>) {
  affine.for %i = 1 to 8 {
    %v = affine.load %from[%i - 1] : memref<8xi8>
    affine.store %v, %to[%i] : memref<8xi8>
  }
  return
}

func.func private @called_in_parallel(%m: memref<8xi8>, %thread: index, %v: i8) {
  affine.for %i = 0 to 4 {
    affine.store %v, %m[%i * 2 + symbol(%thread)] : memref<8xi8>
  }
  return
}

func.func @caller(%m: memref<8xi8>, %v: i8) {
  func.call @argument_may_be_a_global(%m, %v) : (memref<8xi8>, i8) -> ()
  %address = func.constant @called_indirectly : (memref<8xi8>, memref<8xi8>) -> ()
  func.call_indirect %address(%m, %m) : (memref<8xi8>, memref<8xi8>) -> ()
  scf.forall (%thread) in (2) {
    func.call @called_in_parallel(%m, %thread, %v) : (memref<8xi8>, index, i8) -> ()
  }
  return
}

func.func @freed_unless_the_loop_runs(%isEmpty: i1, %n: index, %v: i8) {
  %m = memref.alloc() : memref<i8>
  scf.if %isEmpty {
    memref.dealloc %m : memref<i8>
  }
  affine.for %i = 0 to %n {
    affine.store %v, %m[] : memref<i8>
  }
  return
}

func.func @loose_bound(%m: memref<?xi8>, %n: index, %v: i8) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 1000000000000)>()[%n] {
    affine.store %v, %m[%i] : memref<?xi8>
  }
  return
}

func.func @another_affine_scope(%m: memref<8xi8>, %one: index, %v: i8) {
  scf.for %k = %one to %one step %one {
    affine.for %i = 0 to 4 {
      gpu.launch blocks(%a, %b, %c) in (%d = %one, %e = %one, %f = %one)
          threads(%g, %h, %j) in (%l = %one, %p = %one, %q = %one) {
        affine.store %v, %m[symbol(%k)] : memref<8xi8>
        gpu.terminator
      }
    }
  }
  return
}

func.func @rows_share_one_element(%m: memref<3x3xi8, strided<[2, 1]>>, %zero: memref<4xi8, strided<[0]>>, %v: i8) {
  affine.for %i = 0 to 3 {
    affine.store %v, %m[%i, 2 - %i] : memref<3x3xi8, strided<[2, 1]>>
    affine.store %v, %zero[%i] : memref<4xi8, strided<[0]>>
  }
  return
}

memref.global "private" @global : memref<8xi8> = dense<0>

func.func @argument_may_be_this_global(%m: memref<8xi8>) {
  %g = memref.get_global @global : memref<8xi8>
  affine.for %i = 1 to 8 {
    %v = affine.load %g[%i - 1] : memref<8xi8>
    affine.store %v, %m[%i] : memref<8xi8>
  }
  return
}
