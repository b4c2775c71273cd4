// Such an index holds no positive number, yet the step has to stay one that verifies.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | FileCheck %s

// CHECK: step (%c1)
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 1 : i64>} {
  func.func private @see(index)
  func.func @f(%start: index, %end: index) {
    %c1 = arith.constant 1 : index
    scf.parallel (%i) = (%start) to (%end) step (%c1) {
      func.call @see(%i) : (index) -> ()
    }
    return
  }
}
