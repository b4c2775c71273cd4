// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate --verify-diagnostics | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --pass-pipeline='builtin.module(func.func(ext-affine-data-copy-generate))' 2>/dev/null \
// RUN:   | FileCheck %s
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate=assume-no-alias 2>/dev/null | FileCheck %s --check-prefix=ASSUMED

// CHECK-LABEL: @may_overlap
// CHECK-NOT: , 1>
// ASSUMED-LABEL: @may_overlap
// ASSUMED-COUNT-2: memref.alloc() : memref<7xi32, 1>
func.func @may_overlap(%from: memref<8xi32>, %to: memref<8xi32>) {
  affine.for %i = 0 to 7 {
    // expected-remark @+1 {{the memref is not copied}}
    %v = affine.load %from[%i] : memref<8xi32>
    // expected-remark @+1 {{the memref is not copied}}
    affine.store %v, %to[%i + 1] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @promised_apart
// CHECK-COUNT-2: memref.alloc() : memref<7xi32, 1>
func.func @promised_apart(%from: memref<8xi32>, %to: memref<8xi32> {llvm.noalias}) {
  affine.for %i = 0 to 7 {
    %v = affine.load %from[%i] : memref<8xi32>
    affine.store %v, %to[%i + 1] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @allocated_here
// CHECK-COUNT-2: memref.alloc() : memref<8xi32, 1>
func.func @allocated_here(%from: memref<8xi32>) -> memref<8xi32> {
  %to = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %from[%i] : memref<8xi32>
    affine.store %v, %to[%i] : memref<8xi32>
  }
  return %to : memref<8xi32>
}

// CHECK-LABEL: @only_read
// CHECK-COUNT-2: memref.alloc() : memref<8xi32, 1>
func.func @only_read(%a: memref<8xi32>, %b: memref<8xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%sum = %start) -> i32 {
    %x = affine.load %a[%i] : memref<8xi32>
    %y = affine.load %b[%i] : memref<8xi32>
    %product = arith.muli %x, %y : i32
    %next = arith.addi %sum, %product : i32
    affine.yield %next : i32
  }
  return %r : i32
}

func.func private @progress()

// CHECK-LABEL: @callee_may_look
// CHECK-NOT: , 1>
func.func @callee_may_look(%m: memref<8xi32>, %v: i32) {
  affine.for %i = 0 to 8 {
    // expected-remark @+1 {{a function that the nest calls may read what the nest stores}}
    affine.store %v, %m[%i] : memref<8xi32>
    func.call @progress() : () -> ()
  }
  return
}

// The elements in between may be another's, so none is written back.
// CHECK-LABEL: @gaps
// CHECK: affine.store %arg1, %arg0[%{{.*}} * 2]
// CHECK-NOT: %arg0
// ASSUMED-LABEL: @gaps
// ASSUMED-NOT: affine.store %arg1, %arg0
func.func @gaps(%m: memref<8xi32> {llvm.noalias}, %v: i32) {
  affine.for %i = 0 to 4 {
    affine.store %v, %m[%i * 2] : memref<8xi32>
  }
  return
}
