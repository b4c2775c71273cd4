// RUN: mlir-ext-opt %S/inputs/sum.mlir --ext-simplify-loops | FileCheck %s
// RUN: mlir-ext-opt --ext-simplify-loops < %S/inputs/sum.mlir | FileCheck %s
// RUN: mlir-opt %S/inputs/sum.mlir --mlir-print-op-generic | mlir-ext-opt --ext-simplify-loops | FileCheck %s
// RUN: mlir-opt %S/inputs/sum.mlir --emit-bytecode -o %t.mlirbc
// RUN: mlir-ext-opt %t.mlirbc --ext-simplify-loops --emit-bytecode -o %t.mlirbc
// RUN: mlir-opt %t.mlirbc | FileCheck %s
// RUN: mlir-ext-opt "%S/inputs/crlf with spaces.txt" --split-input-file --allow-unregistered-dialect \
// RUN:   --ext-simplify-loops -o "%t with spaces"
// RUN: FileCheck %s --check-prefixes=CHECK,SECOND < "%t with spaces"

// The rule mlir_opt has run the same input as a build action.
// RUN: FileCheck %s < %S/folded/inputs/sum.mlir

// A failed run says where, and leaves the output as it was.
// RUN: not mlir-ext-opt %s -o "%t with spaces" 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: FileCheck %s < "%t with spaces"
// RUN: not mlir-ext-opt %t.missing -o "%t with spaces" 2>&1 | FileCheck %s --check-prefix=MISSING

// CHECK: arith.constant 4 : i32
// SECOND: "unregistered.op"
// MISSING: cannot open input file
// ERROR: input-forms.mlir:[[@LINE+1]]:{{.*}} error:
not valid
