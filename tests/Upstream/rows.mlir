// RUN: mlir-ext-rows narrow-span lone-ops | FileCheck %s
// CHECK-DAG: correction narrow-span: needed: upstream changes what @narrow_span
// CHECK-DAG: prediction for CombineIfs on scf.if: on: it passed the self-test
// CHECK: corrections needed: 1, not needed: 0, not corrected: 0, unchecked: 0
// CHECK: corrections with a name that matches nothing: 0

// RUN: not mlir-ext-rows misspelt 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: no row has the input 'misspelt'

// RUN: mlir-ext-rows --report=truncating-cast | FileCheck %s --check-prefix=REPORT --implicit-check-not=Symptom
// REPORT: # [mlir] `--canonicalize` cancels two casts of which the first truncates
// REPORT: `IndexCastOfIndexCast on arith.index_cast`
// REPORT: ## Input
// REPORT-COUNT-2: arith.index_cast
// REPORT: mlir-opt --canonicalize{{.*}} input.mlir
// REPORT: ## Wrong result
// REPORT: before:
// REPORT: after:
// REPORT: return %arg0
// REPORT: ## Right result
// REPORT-COUNT-2: arith.index_cast

// RUN: not mlir-ext-rows --report=lone-ops 2>&1 | FileCheck %s --check-prefix=ACCELERATOR
// ACCELERATOR: error: no correction has the input 'lone-ops'
