// Upstream's own passes call the region driver once and the list driver once.
// DEFINE: %{passes} = --pass-pipeline='builtin.module(func.func(affine-simplify-structures),canonicalize)'
// RUN: plain-compiler %s %{passes} -o %t
// RUN: env MLIR_EXT_STATUS=1 plain-compiler %s %{passes} 2>&1 -o %t.out | count 0

// RUN: env MLIR_EXT_STATUS=1 shared-compiler %s %{passes} 2>&1 -o %t.out | FileCheck %s --check-prefix=ARRIVED
// RUN: diff %t %t.out
// RUN: env MLIR_EXT_STATUS=1 static-compiler %s %{passes} 2>&1 -o %t.out | FileCheck %s --check-prefix=ARRIVED
// RUN: diff %t %t.out
// ARRIVED: mlir_ext: took over 2 calls

// RUN: env MLIR_EXT_STATUS=1 MLIR_EXT_TAKEOVER=0 shared-compiler %s %{passes} 2>&1 -o %t.out | FileCheck %s --check-prefix=OFF
// RUN: diff %t %t.out
// OFF: mlir_ext: took over 0 calls
// RUN: env MLIR_EXT_TAKEOVER=0 static-compiler %s %{passes} 2>&1 | FileCheck %s --check-prefix=STATIC
// STATIC: cannot be turned off, as MLIR was linked statically

// RUN: env MLIR_EXT_PROFILE=1 MLIR_EXT_PROFILE_JSON=%t.json static-compiler %s %{passes} 2>&1 -o %t.out | FileCheck %s --check-prefix=PROFILE
// RUN: FileCheck %s --check-prefix=JSON < %t.json
// PROFILE: runs pass
// PROFILE-DAG: 1 canonicalize
// PROFILE-DAG: 1 affine-simplify-structures
// PROFILE: attempts successes rewrite
// PROFILE: fold of arith.addi
// JSON: "passes": [
// JSON: "name": "canonicalize"
// JSON: {{^}}  "rewrites": [
// JSON: "name": "fold of arith.addi"
// JSON: "version": 1

// RUN: not env MLIR_EXT_PROFILE_JSON=%t/none shared-compiler %s %{passes} 2>&1 | FileCheck %s --check-prefix=PATH
// PATH: error: MLIR_EXT_PROFILE_JSON={{.*}}none: Not a directory
// RUN: not env MLIR_EXT_LIMIT=many shared-compiler %s %{passes} 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: MLIR_EXT_LIMIT=many: expected COUNT or PASS:COUNT

// RUN: not env MLIR_EXT_REPORT_CYCLES=1 shared-compiler %s --faulty=kind=cycle 2>&1 | FileCheck %s --check-prefix=CYCLE
// CYCLE: does not converge, because of a cycle: pattern compiler::SwapOperands
// RUN: not env MLIR_EXT_CHECK_PATTERNS=1 shared-compiler %s --faulty=kind=silent 2>&1 | FileCheck %s --check-prefix=SILENT
// SILENT: pattern compiler::SwapOperands modified 'arith.subi' without the rewriter

func.func @f(%a: index, %b: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %same = arith.addi %a, %zero : index
  %twice = affine.apply affine_map<(i, j) -> (i + j)>(%same, %same)
  %difference = arith.subi %a, %b : index
  return %twice, %difference : index, index
}
