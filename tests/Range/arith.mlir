// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-range-canonicalize=assume-no-wrap | FileCheck %s --check-prefix=NOWRAP

func.func private @see(index)

// CHECK-LABEL: @decided
// CHECK-NOT: {{arith.(min|max|cmpi|select)|scf.if}}
// CHECK: arith.muli %arg0, %arg0
func.func @decided(%n: index) {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %end = arith.constant 40 : index
  scf.for %i = %zero to %end step %eight {
    %left = arith.subi %end, %i : index
    %size = arith.minsi %left, %eight : index
    %same = arith.maxui %i, %zero : index
    %fits = arith.cmpi ule, %eight, %left : index
    %picked = arith.select %fits, %size, %n : index
    scf.if %fits {
      func.call @see(%picked) : (index) -> ()
      func.call @see(%same) : (index) -> ()
    }
  }
  %unrelated = arith.muli %n, %n : index
  return
}

// CHECK-LABEL: @wraps
// CHECK: arith.maxsi
// CHECK-NOT: arith.minsi
// NOWRAP-LABEL: @wraps
// NOWRAP-NOT: arith.maxsi
func.func @wraps(%n: index, %m: i8) -> (index, i8) attributes {ext.inputs = [array<i64: 9223372036854775807, 0>]} {
  %one = arith.constant 1 : index
  %next = arith.addi %n, %one : index
  %larger = arith.maxsi %next, %n : index
  %two = arith.constant 2 : i8
  %flagged = arith.addi %m, %two overflow<nsw> : i8
  %smaller = arith.minsi %flagged, %m : i8
  return %larger, %smaller : index, i8
}

// The index dialect defines how it wraps, and the option does not speak of it.
// CHECK-LABEL: @index_dialect_wraps
// NOWRAP-LABEL: @index_dialect_wraps
// NOWRAP: index.maxs
func.func @index_dialect_wraps(%n: index) -> index {
  %one = index.constant 1
  %next = index.add %n, %one
  %larger = index.maxs %next, %n
  return %larger : index
}

// CHECK-LABEL: @delinearized
// CHECK-NOT: affine.min
func.func @delinearized(%n: index) -> index {
  %digits:2 = affine.delinearize_index %n into (6) : index, index
  %again = affine.linearize_index [%digits#0, %digits#1] by (6) : index
  %r = affine.min affine_map<()[n, again, low] -> (low, 5, again - n + 7)>()[%n, %again, %digits#1]
  return %r : index
}

// CHECK-LABEL: @destination
// CHECK-NEXT: return %arg1
func.func @destination(%part: tensor<1xi8>, %n: index) -> index {
  %zero = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xi8>
  %updated = tensor.insert_slice %part into %empty[0] [1] [1] : tensor<1xi8> into tensor<?xi8>
  %size = tensor.dim %updated, %zero : tensor<?xi8>
  %same = arith.maxsi %size, %n : index
  return %same : index
}

// CHECK-LABEL: @sizes
// CHECK-NOT: affine.{{min|max}}
func.func @sizes(%m: memref<?xi8>, %n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %size = memref.dim %m, %zero : memref<?xi8>
  %positive = affine.max affine_map<()[s] -> (s, 0)>()[%size]
  %part = memref.subview %m[0] [%n] [1] : memref<?xi8> to memref<?xi8, strided<[1]>>
  %length = memref.dim %part, %zero : memref<?xi8, strided<[1]>>
  %same = affine.min affine_map<()[a, b] -> (a, b + 1)>()[%length, %n]
  return %positive, %same : index, index
}
