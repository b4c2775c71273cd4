// RUN: %S/inputs/write-nest.sh 8000 > %t.deep.mlir
// RUN: mlir-ext-opt %t.deep.mlir --allow-unregistered-dialect --ext-simplify-loops --emit-bytecode -o %t.mlirbc
// RUN: mlir-ext-opt %t.mlirbc --allow-unregistered-dialect --ext-canonicalize -o /dev/null --emit-bytecode

// RUN: %S/inputs/write-nest.sh 100000 > %t.too-deep.mlir
// RUN: not mlir-ext-opt %t.too-deep.mlir --allow-unregistered-dialect 2>&1 | FileCheck %s
// RUN: not mlir-ext-bisect %t.too-deep.mlir --check=true --pipeline='builtin.module(ext-canonicalize)' 2>&1 | FileCheck %s
// CHECK: too-deep.mlir:8193:13: error: the input is nested too deeply; the limit is 8192 levels of regions

// RUN: %S/inputs/write-nest.sh 100000 '- ' '' 'func.func private @f() attributes {a = affine_map<(d) -> (' > %t.signs.mlir
// RUN: not mlir-ext-opt %t.signs.mlir 2>&1 | FileCheck %s --check-prefix=SIGNS
// SIGNS: error: the input is nested too deeply
