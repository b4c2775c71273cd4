// RUN: mlir-ext-rows narrow-span lone-ops | FileCheck %s
// CHECK-DAG: correction narrow-span: needed: upstream changes what @narrow_span
// CHECK-DAG: prediction lone-ops (scf.if): on
// CHECK: corrections needed: 1, not needed: 0, not corrected: 0, unchecked: 0
// CHECK: rows with a name that matches nothing: 0

// RUN: not mlir-ext-rows misspelt 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: no row has the input 'misspelt'
