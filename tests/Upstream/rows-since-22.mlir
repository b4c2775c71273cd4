// The command agrees with TableTest, which runs stock mlir-opt. What is off or matches nothing is for MLIR 21.

// RUN: mlir-ext-rows | FileCheck %s
// CHECK: matches nothing: AffineForEmptyLoopFolder on affine.for
// CHECK: not needed: 0, not corrected: 0, unchecked: 0
// CHECK-NEXT: off: 2
// CHECK-NEXT: rows with a name that matches nothing: 2
