// 1, with an index of 32 bits.
// RUN: mlir-ext-opt %s --ext-canonicalize | FileCheck %s

// CHECK-NOT: return %c0
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @f() -> index {
    %big = arith.constant 65536 : index
    %low, %high = arith.mului_extended %big, %big : index
    return %high : index
  }
}
