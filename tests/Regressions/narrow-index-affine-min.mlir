// With an index of 32 bits the sum wraps, and the result is -2147483648.
// RUN: mlir-ext-opt %s --ext-canonicalize | FileCheck %s

// CHECK-NOT: arith.constant 8 :
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @f() -> index {
    %c1 = arith.constant 1 : index
    %max = arith.constant 2147483647 : index
    %least = arith.addi %max, %c1 : index
    %r = affine.min affine_map<()[a] -> (a, 8)>()[%least]
    return %r : index
  }
}
