// RUN: mlir-ext-opt %s --allow-unregistered-dialect --ext-canonicalize=test-convergence | FileCheck %s

// An op that folds to its own result stays; a cycle that nothing uses goes.
// CHECK: %[[SELF:.*]] = arith.addi %[[SELF]],
// CHECK-NOT: arith.muli
%zero = arith.constant 0 : i32
%self = arith.addi %self, %zero : i32
"t.use"(%self) : (i32) -> ()
%a = arith.muli %b, %b : i32
%b = arith.muli %a, %a : i32
