// Each version gives the right numbers where nothing shares memory or looks closely.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/before %t/after --split-input-file | FileCheck %s
// RUN: not mlir-ext-check %t/before %t/after --split-input-file --assume-no-alias | FileCheck %s --check-prefix=APART
// APART: faults: 9, functions that agree: 1

// Arguments that overlap.
// CHECK: %arg1 overlaps %arg0
// A buffer that is no longer freed.
// CHECK: the difference is in the buffers that it leaks
// A result that is no longer fresh.
// CHECK: an alias of argument 0
// An update that is no longer atomic.
// CHECK: a race in {{.*}}memref.
// An open order excuses only a shuffle.
// CHECK: in any order of its elements
// A callee may read and write globals.
// CHECK: the difference is in 
// Fresh memory is some value, and not poison.
// CHECK: the difference is in result 0
// A descriptor with the wrong pointer to free.
// CHECK: the wrong pointer to free
// A global that is too small once it is lowered.
// CHECK: outside the allocation
// An out-parameter is not cleared by its caller.
// CHECK: the difference is in result 0
// CHECK: faults: 10, functions that agree: 0 ({{.*}}), unchecked: 0

//--- before
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[%c0] : memref<4xi32>
  memref.store %two, %b[%c0] : memref<4xi32>
  %r = memref.load %a[%c0] : memref<4xi32>
  return %r : i32
}
// -----
func.func @f(%a: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<8xf32>
  memref.copy %a, %t : memref<8xf32> to memref<8xf32>
  %v = memref.load %t[%c0] : memref<8xf32>
  memref.dealloc %t : memref<8xf32>
  return %v : f32
}
// -----
func.func @f(%a: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %a, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
// -----
func.func @f(%a: memref<16xi32>, %sum: memref<i32>) {
  scf.forall (%i) in (16) {
    %v = memref.load %a[%i] : memref<16xi32>
    %old = memref.atomic_rmw addi %v, %sum[] : (i32, memref<i32>) -> i32
  }
  return
}
// -----
func.func @f(%out: memref<16xindex>) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %count = memref.alloca() : memref<i64>
  memref.store %c0, %count[] : memref<i64>
  scf.forall (%i) in (16) {
    %old = memref.atomic_rmw addi %c1, %count[] : (i64, memref<i64>) -> i64
    %slot = arith.index_cast %old : i64 to index
    memref.store %i, %out[%slot] : memref<16xindex>
  }
  return
}
// -----
memref.global @g:memref<i32>=dense<0>
func.func private @ext()
func.func @f(%x:i32)->i32{%g=memref.get_global @g:memref<i32> memref.store %x,%g[]:memref<i32> call @ext():()->() %v=memref.load %g[]:memref<i32> return %v:i32}
// -----
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %e = tensor.empty() : tensor<1xi32>
  %v = tensor.extract %e[%c0] : tensor<1xi32>
  %z = arith.muli %v, %zero : i32
  %r = arith.addi %z, %x : i32
  return %r : i32
}
// -----
func.func @f(%x: i32) -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
// -----
memref.global @g : memref<400xi32> = uninitialized
func.func @f(%x: i32) -> i32 {
  %m = memref.get_global @g : memref<400xi32>
  %r = affine.load %m[399] : memref<400xi32>
  return %r : i32
}
// -----
func.func @f(%a:tensor<3x4xi32>,%b:tensor<4xi32>)->tensor<3xi32>{%z=arith.constant dense<0>:tensor<3xi32> %r=linalg.matvec ins(%a,%b:tensor<3x4xi32>,tensor<4xi32>) outs(%z:tensor<3xi32>)->tensor<3xi32> return %r:tensor<3xi32>}
//--- after
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[%c0] : memref<4xi32>
  memref.store %two, %b[%c0] : memref<4xi32>
  return %one : i32
}
// -----
func.func @f(%a: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<8xf32>
  memref.copy %a, %t : memref<8xf32> to memref<8xf32>
  %v = memref.load %t[%c0] : memref<8xf32>
  return %v : f32
}
// -----
func.func @f(%a: memref<4xi32>) -> memref<4xi32> {
  return %a : memref<4xi32>
}
// -----
func.func @f(%a: memref<16xi32>, %sum: memref<i32>) {
  scf.forall (%i) in (16) {
    %v = memref.load %a[%i] : memref<16xi32>
    %old = memref.load %sum[] : memref<i32>
    %new = arith.addi %old, %v : i32
    memref.store %new, %sum[] : memref<i32>
  }
  return
}
// -----
func.func @f(%out: memref<16xindex>) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %count = memref.alloca() : memref<i64>
  memref.store %c0, %count[] : memref<i64>
  scf.forall (%i) in (16) {
    %old = memref.atomic_rmw addi %c1, %count[] : (i64, memref<i64>) -> i64
    %slot = arith.index_cast %old : i64 to index
    %wrong = arith.constant 99 : index
    memref.store %wrong, %out[%slot] : memref<16xindex>
  }
  return
}
// -----
memref.global @g:memref<i32>=dense<0>
func.func private @ext()
func.func @f(%x:i32)->i32{%g=memref.get_global @g:memref<i32> memref.store %x,%g[]:memref<i32> call @ext():()->() return %x:i32}
// -----
func.func @f(%x: i32) -> i32 {
  %r = arith.constant 42 : i32
  return %r : i32
}
// -----
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @f(%x: i32) -> !llvm.struct<(ptr, ptr, i64)> {
  %z = llvm.mlir.constant(0 : i64) : i64
  %n = llvm.mlir.constant(68 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[64] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %q : i32, !llvm.ptr
  %d = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %d1 = llvm.insertvalue %q, %d[0] : !llvm.struct<(ptr, ptr, i64)>
  %d2 = llvm.insertvalue %q, %d1[1] : !llvm.struct<(ptr, ptr, i64)>
  %d3 = llvm.insertvalue %z, %d2[2] : !llvm.struct<(ptr, ptr, i64)>
  llvm.return %d3 : !llvm.struct<(ptr, ptr, i64)>
}
// -----
llvm.mlir.global external @g() : !llvm.array<2 x i32>
llvm.func @f(%x: i32) -> i32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %q = llvm.getelementptr %p[399] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}
// -----
func.func @f(%a:memref<3x4xi32>,%b:memref<4xi32>,%z:memref<3xi32>){linalg.matvec ins(%a,%b:memref<3x4xi32>,memref<4xi32>) outs(%z:memref<3xi32>) return}
