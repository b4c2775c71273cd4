// With an index of 32 bits the loop runs from -1 to 1, so it calls @work twice.
// RUN: mlir-ext-opt %s --ext-canonicalize | FileCheck %s

// CHECK: call @work
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func private @work(index)
  func.func @f() {
    %c1 = arith.constant 1 : index
    %max = arith.constant 2147483647 : index
    %least = arith.addi %max, %c1 : index
    %minus_one = arith.addi %least, %max : index
    scf.for %i = %minus_one to %c1 step %c1 {
      func.call @work(%i) : (index) -> ()
    }
    return
  }
}
