// Each function has something that the pass does not know to be safe, but for the last.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not=', 1>'

func.func @task_runs_on_after_the_nest(%m: memref<6xi8>, %v: i8) {
  affine.for %i = 0 to 6 {
    %token = async.execute {
      affine.store %v, %m[%i] : memref<6xi8>
      async.yield
    }
  }
  return
}

func.func @task_started_before_the_nest(%m: memref<6xi8>, %v: i8) {
  %token = async.execute {
    affine.store %v, %m[1] : memref<6xi8>
    async.yield
  }
  affine.for %i = 0 to 3 {
    affine.store %v, %m[%i * 2] : memref<6xi8>
  }
  async.await %token : !async.token
  return
}

func.func @dma_started_before_the_nest(%from: memref<6xi8, 2>, %m: memref<6xi8>, %tag: memref<1xi32>, %v: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.dma_start %from[%c0], %m[%c1], %c1, %tag[%c0] : memref<6xi8, 2>, memref<6xi8>, memref<1xi32>
  affine.for %i = 0 to 3 {
    affine.store %v, %m[%i * 2] : memref<6xi8>
  }
  memref.dma_wait %tag[%c0], %c1 : memref<1xi32>
  return
}

func.func @pointer_is_an_argument(%m: memref<6xi8>, %pointer: !llvm.ptr) {
  affine.for %i = 0 to 6 {
    %v = affine.load %m[%i] : memref<6xi8>
    llvm.store %v, %pointer : i8, !llvm.ptr
  }
  return
}

func.func @op_is_unknown(%m: memref<6xi8>, %v: i8) {
  affine.for %i = 0 to 6 {
    affine.store %v, %m[%i] : memref<6xi8>
    "other.fence"() : () -> ()
  }
  return
}

func.func @nest_is_in_an_unknown_region(%m: memref<6xi8>, %v: i8) {
  "other.spawn"() ({
    affine.for %i = 0 to 3 {
      affine.store %v, %m[%i * 2] : memref<6xi8>
    }
  }) : () -> ()
  return
}

func.func private @release(%m: memref<2xi8>) {
  memref.dealloc %m : memref<2xi8>
  return
}

func.func @callee_frees(%n: index, %v: i8) {
  %m = memref.alloc() : memref<2xi8>
  func.call @release(%m) : (memref<2xi8>) -> ()
  affine.for %i = 0 to %n {
    affine.store %v, %m[%i mod 2] : memref<2xi8>
  }
  return
}

func.func @scope_has_released_the_stack(%n: index, %v: i8) {
  %gone = memref.alloca_scope -> memref<2xi8> {
    %m = memref.alloca() : memref<2xi8>
    memref.alloca_scope.return %m : memref<2xi8>
  }
  affine.for %i = 0 to %n {
    affine.store %v, %gone[%i mod 2] : memref<2xi8>
  }
  return
}

func.func private @named_in_a_type(%from: memref<6xi8>, %to: memref<6xi8>) {
  affine.for %i = 1 to 6 {
    %v = affine.load %from[%i - 1] : memref<6xi8>
    affine.store %v, %to[%i] : memref<6xi8>
  }
  return
}

func.func private @names_it() attributes {hook = tensor<1xi8, @named_in_a_type>}

memref.global "private" constant @read_only : memref<6xi8> = dense<3>

func.func private @stores_only_if_asked(%m: memref<6xi8>, %n: index, %v: i8) {
  affine.for %i = 0 to %n {
    affine.store %v, %m[%i mod 6] : memref<6xi8>
  }
  return
}

func.func private @passes_it_on(%m: memref<6xi8>, %n: index, %v: i8) {
  func.call @stores_only_if_asked(%m, %n, %v) : (memref<6xi8>, index, i8) -> ()
  return
}

func.func @passes_a_constant(%n: index, %v: i8) {
  %m = memref.get_global @read_only : memref<6xi8>
  func.call @passes_it_on(%m, %n, %v) : (memref<6xi8>, index, i8) -> ()
  return
}

memref.global "private" @shared : memref<6xi8> = dense<0>

func.func @task_gets_the_global_itself(%v: i8) {
  %token = async.execute {
    %own = memref.get_global @shared : memref<6xi8>
    affine.store %v, %own[1] : memref<6xi8>
    async.yield
  }
  %m = memref.get_global @shared : memref<6xi8>
  affine.for %i = 0 to 3 {
    affine.store %v, %m[%i * 2] : memref<6xi8>
  }
  async.await %token : !async.token
  return
}

func.func @subscript_may_be_poison(%m: memref<?xi8>, %a: index, %n: index, %v: i8) {
  %start = arith.muli %a, %a overflow<nsw> : index
  affine.for %i = 0 to min affine_map<()[n] -> (n, 4)>()[%n] {
    affine.store %v, %m[%i + symbol(%start)] : memref<?xi8>
  }
  return
}

func.func @broadcast(%m: memref<90000x90000xi8, strided<[0, 0]>>) {
  affine.for %i = 0 to 90000 {
    %v = affine.load %m[%i, %i] : memref<90000x90000xi8, strided<[0, 0]>>
  }
  return
}

// CHECK-LABEL: @nothing_unknown
// CHECK: memref.alloc() : memref<3xi8, 1>
// CHECK-COUNT-3: , 1>
func.func @nothing_unknown(%m: memref<6xi8>, %v: i8) {
  affine.for %i = 0 to 3 {
    affine.store %v, %m[%i] : memref<6xi8>
  }
  return
}
