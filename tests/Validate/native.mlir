// These run too long for the interpreter, so only native code shows their faults.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/before %t/after --split-input-file --max-steps=1000 | FileCheck %s
// RUN: mlir-ext-check %t/before --split-input-file --max-steps=1000 --pipeline="builtin.module(lower-affine, convert-scf-to-cf)"
// RUN: not mlir-ext-check %t/before %t/after --split-input-file --max-steps=1000 --native=false | FileCheck %s --check-prefix=OFF
// OFF: unchecked: @f: no input was found

// It needs an integer argument other than 0.
// CHECK: , in native code
// It needs an element at the constant of a comparison.
// CHECK: , in native code
// A store to a global is dropped.
// CHECK: , in native code
// A flag picks the long run.
// CHECK: , in native code
// A loop is wrongly made parallel.
// CHECK: , in native code
// CHECK: faults: 5, functions that agree: 0 ({{.*}}), unchecked: 0

//--- before
func.func @f(%a: memref<5000xi32>, %k: i32) {
  %z = arith.constant 0 : i32
  affine.for %i = 0 to 5000 {
    %x = affine.load %a[%i] : memref<5000xi32>
    %t = arith.muli %x, %k : i32
    affine.store %t, %a[%i] : memref<5000xi32>
  }
  return
}
// -----
func.func @f(%a: memref<5000xi32>) {
  %k = arith.constant 1000 : i32
  %z = arith.constant 0 : i32
  affine.for %i = 0 to 5000 {
    %x = affine.load %a[%i] : memref<5000xi32>
    %p = arith.cmpi sgt, %x, %k : i32
    %t = arith.select %p, %z, %x : i32
    affine.store %t, %a[%i] : memref<5000xi32>
  }
  return
}
// -----
memref.global @g : memref<1xi32> = dense<0>
func.func @f(%a: memref<5000xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %r = affine.for %i = 0 to 5000 iter_args(%s = %z) -> i32 {
    %x = affine.load %a[%i] : memref<5000xi32>
    %t = arith.addi %s, %x : i32
    affine.yield %t : i32
  }
  %g = memref.get_global @g : memref<1xi32>
  memref.store %r, %g[%c0] : memref<1xi32>
  return %r : i32
}
// -----
func.func @f(%a: memref<5000xi32>, %b: i1) -> i32 {
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %N = arith.constant 5000 : index
  %c2 = arith.constant 2 : index
  %n = arith.select %b, %N, %c2 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i32 {
    %x = memref.load %a[%i] : memref<5000xi32>
    %t = arith.addi %x, %o : i32
    %u = arith.addi %x, %s : i32
    %w = arith.select %b, %t, %u : i32
    scf.yield %w : i32
  }
  return %r : i32
}
// -----
func.func @f(%a: memref<5000xi32>) {
  %c1 = arith.constant 1 : index
  %N = arith.constant 5000 : index
  scf.for %i = %c1 to %N step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %a[%i] : memref<5000xi32>
    %y = memref.load %a[%j] : memref<5000xi32>
    %t = arith.addi %x, %y : i32
    memref.store %t, %a[%i] : memref<5000xi32>
  }
  return
}
//--- after
func.func @f(%a: memref<5000xi32>, %k: i32) {
  %z = arith.constant 0 : i32
  affine.for %i = 0 to 5000 {
    %x = affine.load %a[%i] : memref<5000xi32>
    %t = arith.muli %x, %z : i32
    affine.store %t, %a[%i] : memref<5000xi32>
  }
  return
}
// -----
func.func @f(%a: memref<5000xi32>) {
  %k = arith.constant 1000 : i32
  %z = arith.constant 0 : i32
  affine.for %i = 0 to 5000 {
    %x = affine.load %a[%i] : memref<5000xi32>
    %p = arith.cmpi sge, %x, %k : i32
    %t = arith.select %p, %z, %x : i32
    affine.store %t, %a[%i] : memref<5000xi32>
  }
  return
}
// -----
memref.global @g : memref<1xi32> = dense<0>
func.func @f(%a: memref<5000xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %r = affine.for %i = 0 to 5000 iter_args(%s = %z) -> i32 {
    %x = affine.load %a[%i] : memref<5000xi32>
    %t = arith.addi %s, %x : i32
    affine.yield %t : i32
  }
  return %r : i32
}
// -----
func.func @f(%a: memref<5000xi32>, %b: i1) -> i32 {
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %N = arith.constant 5000 : index
  %c2 = arith.constant 2 : index
  %n = arith.select %b, %N, %c2 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i32 {
    %x = memref.load %a[%i] : memref<5000xi32>
    %t = arith.subi %x, %o : i32
    %u = arith.addi %x, %s : i32
    %w = arith.select %b, %t, %u : i32
    scf.yield %w : i32
  }
  return %r : i32
}
// -----
func.func @f(%a: memref<5000xi32>) {
  %c1 = arith.constant 1 : index
  %N = arith.constant 5000 : index
  scf.parallel (%i) = (%c1) to (%N) step (%c1) {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %a[%i] : memref<5000xi32>
    %y = memref.load %a[%j] : memref<5000xi32>
    %t = arith.addi %x, %y : i32
    memref.store %t, %a[%i] : memref<5000xi32>
  }
  return
}
