// RUN: not mlir-ext-check %s --pipeline='builtin.module(cse, canonicalize)' | FileCheck %s
// RUN: not mlir-ext-check %s --pipeline='builtin.module(cse, ext-canonicalize{corrections=false})'
// RUN: mlir-ext-check %s --pipeline='builtin.module(cse, ext-canonicalize)'

func.func @low_byte(%n: index) -> index {
  %narrow = arith.index_cast %n : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}

// CHECK: wrong-result.mlir:7:11: error: pattern {{.*}}::IndexCastOfIndexCast changes what @low_byte does
// CHECK-NEXT: in pass canonicalize
// CHECK-NEXT: before:
// CHECK-NEXT:   func.func @low_byte(%arg0: index) -> index {
// CHECK-NEXT:     %0 = arith.index_cast %arg0 : index to i8
// CHECK-NEXT:     %1 = arith.index_cast %0 : i8 to index
// CHECK-NEXT:     return %1 : index
// CHECK-NEXT:   }
// CHECK-NEXT: after:
// CHECK-NEXT:   func.func @low_byte(%arg0: index) -> index {
// CHECK-NEXT:     %0 = arith.index_cast %arg0 : index to i8
// CHECK-NEXT:     return %arg0 : index
// CHECK-NEXT:   }
// CHECK-NEXT: on this input:
// CHECK-NEXT:   %arg0 = 128 : index
// CHECK-NEXT: the difference is in result 0
// CHECK-NEXT:   before: -128
// CHECK-NEXT:   after:  128
// CHECK-NEXT: pass cse: no function changed
// CHECK-NEXT: pass canonicalize: wrong
