// The verifier lets an operand lack its block argument. There is nothing to merge then, and the pass has to end.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence --mlir-print-op-generic | FileCheck %s

// CHECK: "emitc.expression"(%arg0, %arg0)
func.func @f(%x: i32) -> i32 {
  %r = "emitc.expression"(%x, %x) ({
  ^bb0(%a: i32):
    %square = emitc.mul %a, %a : (i32, i32) -> i32
    emitc.yield %square : i32
  }) : (i32, i32) -> i32
  return %r : i32
}
