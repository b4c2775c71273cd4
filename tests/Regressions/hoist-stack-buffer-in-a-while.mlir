// @main returns 1000. The new buffer is made once, or not at all.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers | FileCheck %s

// CHECK: scf.while
// CHECK-NOT: memref.alloca() :
func.func @f(%rounds: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = arith.constant 16384 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%k = %c0, %total = %zero) : (index, i32) -> (index, i32) {
    %more = arith.cmpi slt, %k, %rounds : index
    scf.condition(%more) %k, %total : index, i32
  } do {
  ^bb0(%k: index, %total: i32):
    %t = scf.for %i = %c0 to %n step %tile iter_args(%sum = %total) -> i32 {
      %size = affine.min affine_map<(i)[n] -> (16384, n - i)>(%i)[%n]
      %b = memref.alloca(%size) : memref<?xi32>
      memref.store %one, %b[%c0] : memref<?xi32>
      %v = memref.load %b[%c0] : memref<?xi32>
      %s = arith.addi %sum, %v : i32
      scf.yield %s : i32
    }
    %next = arith.addi %k, %c1 : index
    scf.yield %next, %t : index, i32
  }
  return %r#1 : i32
}
func.func @main() -> i32 {
  %rounds = arith.constant 1000 : index
  %n = arith.constant 4 : index
  %r = func.call @f(%rounds, %n) : (index, index) -> i32
  return %r : i32
}
