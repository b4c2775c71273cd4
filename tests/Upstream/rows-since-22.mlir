// What matches nothing, or is not needed, is for MLIR 21.

// RUN: mlir-ext-rows | FileCheck %s
// CHECK: matches nothing: AffineForEmptyLoopFolder on affine.for
// CHECK: step-becomes-constant: not needed
// CHECK: not needed: 1, not corrected: 0, unchecked: 0
// CHECK-NEXT: off: 0
// CHECK-NEXT: corrections with a name that matches nothing: 1
