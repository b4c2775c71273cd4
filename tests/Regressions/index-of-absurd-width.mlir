// The width reads as 2^32 - 1 bits. To merge the constants at that width did not end.
// RUN: mlir-ext-opt %s --ext-canonicalize | FileCheck %s
// CHECK: arith.constant 3 : index
module attributes {dlti.dl_spec = #dlti.dl_spec<index = -1 : i64>} {
  func.func @f(%x: index) -> index {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %first = arith.addi %x, %one overflow<nuw> : index
    %second = arith.addi %first, %two overflow<nuw> : index
    return %second : index
  }
}
