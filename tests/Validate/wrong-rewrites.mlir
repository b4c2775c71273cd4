// Each wrong version differs from the original in one way that a rewrite could.
// RUN: split-file %s %t
// RUN: mlir-ext-check %t/original %t/right
// RUN: not mlir-ext-check %t/original %t/truncating | FileCheck %s
// RUN: not mlir-ext-check %t/original %t/unclamped | FileCheck %s
// RUN: not mlir-ext-check %t/original %t/unguarded | FileCheck %s
// RUN: not mlir-ext-check %t/original %t/unset | FileCheck %s
// RUN: not mlir-ext-check %t/undefined %t/undefined | FileCheck %s --check-prefix=IDLE

// Poison may become a value, but a value never poison.
// RUN: mlir-ext-check %t/nsw %t/wrapping
// RUN: mlir-ext-check %t/nuw %t/wrapping
// RUN: mlir-ext-check %t/far-shift %t/wrapping
// RUN: mlir-ext-check %t/wrapping %t/dropped-poison
// RUN: not mlir-ext-check %t/wrapping %t/nsw | FileCheck %s
// RUN: not mlir-ext-check %t/wrapping %t/nuw | FileCheck %s
// RUN: not mlir-ext-check %t/wrapping %t/far-shift | FileCheck %s
// RUN: not mlir-ext-check %t/nsw %t/branch-on-poison | FileCheck %s

// An index wraps at the width that the layout gives it, but affine sums may be reordered.
// RUN: mlir-ext-check %t/wide-index %t/never
// RUN: not mlir-ext-check %t/narrow-index %t/never | FileCheck %s
// RUN: not mlir-ext-check %t/any-index %t/never-by-index | FileCheck %s
// RUN: mlir-ext-check %t/half %t/reordered-half

// Shapes are compared, and may be empty.
// RUN: not mlir-ext-check %t/size %t/positive-size | FileCheck %s
// RUN: not mlir-ext-check %t/row %t/column | FileCheck %s
// RUN: not mlir-ext-check %t/freed-late %t/freed-early | FileCheck %s

// CHECK: changes what @f does
// IDLE: unchecked: @f: no input was found on which it is defined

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
  affine.for %i = 0 to %r {}
  return %r : index
}
//--- wrapping
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}
//--- nsw
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x overflow<nsw> : i8
  return %r : i8
}
//--- nuw
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x overflow<nuw> : i8
  return %r : i8
}
//--- far-shift
func.func @f(%x: i8) -> i8 {
  %sum = arith.addi %x, %x : i8
  %zero = arith.constant 0 : i8
  %shifted = arith.shli %zero, %x : i8
  %r = arith.ori %sum, %shifted : i8
  return %r : i8
}
//--- dropped-poison
func.func @f(%x: i8) -> i8 {
  %sum = arith.addi %x, %x : i8
  %true = arith.constant true
  %poison = ub.poison : i8
  %r = arith.select %true, %sum, %poison : i8
  return %r : i8
}
//--- branch-on-poison
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x overflow<nsw> : i8
  %same = arith.cmpi eq, %r, %x : i8
  scf.if %same {}
  return %r : i8
}
//--- wide-index
func.func @f(%x: i32) -> i1 attributes {ext.inputs = [array<i64: 2147483647>]} {
  %i = arith.index_cast %x : i32 to index
  %one = arith.constant 1 : index
  %next = arith.addi %i, %one : index
  %r = arith.cmpi slt, %next, %i : index
  return %r : i1
}
//--- narrow-index
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @f(%x: i32) -> i1 attributes {ext.inputs = [array<i64: 2147483647>]} {
    %i = arith.index_cast %x : i32 to index
    %one = arith.constant 1 : index
    %next = arith.addi %i, %one : index
    %r = arith.cmpi slt, %next, %i : index
    return %r : i1
  }
}
//--- never
func.func @f(%x: i32) -> i1 {
  %r = arith.constant false
  return %r : i1
}
//--- any-index
func.func @f(%i: index) -> i1 {
  %nine = arith.constant 9 : index
  %next = arith.addi %i, %nine : index
  %r = arith.cmpi slt, %next, %i : index
  return %r : i1
}
//--- never-by-index
func.func @f(%i: index) -> i1 {
  %r = arith.constant false
  return %r : i1
}
//--- half
func.func @f(%n: index) -> index attributes {ext.inputs = [array<i64: 9223372036854775807>]} {
  %r = affine.apply affine_map<()[n] -> (n - n floordiv 2)>()[%n]
  return %r : index
}
//--- reordered-half
func.func @f(%n: index) -> index {
  %next = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %r = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%next]
  return %r : index
}
//--- size
func.func @f(%t: tensor<?xi8>) -> index {
  %zero = arith.constant 0 : index
  %r = tensor.dim %t, %zero : tensor<?xi8>
  return %r : index
}
//--- positive-size
func.func @f(%t: tensor<?xi8>) -> index {
  %zero = arith.constant 0 : index
  %size = tensor.dim %t, %zero : tensor<?xi8>
  %r = affine.max affine_map<(n) -> (n, 1)>(%size)
  return %r : index
}
//--- row
func.func @f(%t: tensor<3xi8>) -> tensor<?x?xi8> {
  %row = tensor.expand_shape %t [[0, 1]] output_shape [1, 3] : tensor<3xi8> into tensor<1x3xi8>
  %r = tensor.cast %row : tensor<1x3xi8> to tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
//--- column
func.func @f(%t: tensor<3xi8>) -> tensor<?x?xi8> {
  %column = tensor.expand_shape %t [[0, 1]] output_shape [3, 1] : tensor<3xi8> into tensor<3x1xi8>
  %r = tensor.cast %column : tensor<3x1xi8> to tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
//--- freed-late
func.func @f(%x: i8) {
  %m = memref.alloca() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  return
}
//--- freed-early
func.func @f(%x: i8) {
  %m = memref.alloca_scope -> memref<i8> {
    %inner = memref.alloca() : memref<i8>
    memref.alloca_scope.return %inner : memref<i8>
  }
  memref.store %x, %m[] : memref<i8>
  return
}
