// With an index of 32 bits, 2^23 blocks of 512 threads have negative global ids.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s

// CHECK: arith.cmpi sge
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @f() -> i1 {
    %c0 = arith.constant 0 : index
    %i = gpu.global_id x
    %r = arith.cmpi sge, %i, %c0 : index
    return %r : i1
  }
}
