// Each wrong version differs from the original in one way that a rewrite could.
// RUN: split-file %s %t
// RUN: same-behavior %t/original %t/right
// RUN: not same-behavior %t/original %t/truncating 2>&1 | FileCheck %s
// RUN: not same-behavior %t/original %t/unclamped 2>&1 | FileCheck %s
// RUN: not same-behavior %t/original %t/unguarded 2>&1 | FileCheck %s
// RUN: not same-behavior %t/original %t/unset 2>&1 | FileCheck %s
// RUN: not same-behavior %t/undefined %t/undefined 2>&1 | FileCheck %s --check-prefix=IDLE

// CHECK: @f({{.*}}): the {{behavior differs|rewritten program fails}}
// IDLE: @f is undefined on every input

//--- original
func.func @f(%n: index, %out: memref<index>) {
  affine.for %i = 0 to min affine_map<()[n] -> (n + 5, 1)>()[%n] {
    %v = affine.min affine_map<()[n] -> (n floordiv 2, 8)>()[%n]
    affine.store %v, %out[] : memref<index>
  }
  return
}
//--- right
func.func @f(%n: index, %out: memref<index>) {
  affine.if affine_set<()[n] : (n + 4 >= 0)>()[%n] {
    %v = affine.min affine_map<()[n] -> (8, (n - 1) ceildiv 2)>()[%n]
    affine.store %v, %out[] : memref<index>
  }
  return
}
//--- truncating
func.func @f(%n: index, %out: memref<index>) {
  affine.if affine_set<()[n] : (n + 4 >= 0)>()[%n] {
    %two = arith.constant 2 : index
    %half = arith.divsi %n, %two : index
    %v = affine.min affine_map<()[half] -> (half, 8)>()[%half]
    affine.store %v, %out[] : memref<index>
  }
  return
}
//--- unclamped
func.func @f(%n: index, %out: memref<index>) {
  affine.if affine_set<()[n] : (n + 4 >= 0)>()[%n] {
    %v = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
    affine.store %v, %out[] : memref<index>
  }
  return
}
//--- unguarded
func.func @f(%n: index, %out: memref<index>) {
  %v = affine.min affine_map<()[n] -> (n floordiv 2, 8)>()[%n]
  affine.store %v, %out[] : memref<index>
  return
}
//--- unset
func.func @f(%n: index, %out: memref<index>) {
  %fast = memref.alloc() : memref<index>
  affine.if affine_set<()[n] : (n + 4 >= 0)>()[%n] {
    %v = affine.min affine_map<()[n] -> (n floordiv 2, 8)>()[%n]
    affine.store %v, %fast[] : memref<index>
  }
  memref.copy %fast, %out : memref<index> to memref<index>
  return
}
//--- undefined
func.func @f(%n: index) -> index {
  %r = affine.apply affine_map<()[n] -> (n mod 0)>()[%n]
  return %r : index
}
