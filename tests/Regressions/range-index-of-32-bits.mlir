// The data layout gives index 32 bits, so the sum can wrap and the comparison stays.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s

// CHECK-NOT: arith.constant false
// CHECK: arith.cmpi
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @wraps(%x: i32) -> i1 {
    %c1 = arith.constant 1 : index
    %i = arith.index_cast %x : i32 to index
    %next = arith.addi %i, %c1 : index
    %wrapped = arith.cmpi slt, %next, %i : index
    return %wrapped : i1
  }
}
