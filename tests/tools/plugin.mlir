// RUN: mlir-opt %s --load-pass-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so \
// RUN:   --pass-pipeline='builtin.module(ext-simplify-loops)' | same-behavior %s - | FileCheck %s
// RUN: mlir-opt %s --load-dialect-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so --canonicalize \
// RUN:   | same-behavior %s - | FileCheck %s
// RUN: mlir-opt %s --canonicalize | not FileCheck %s

// CHECK-NOT: affine.for
// CHECK: return %arg1
func.func @f(%a: i8, %b: i8) -> i8 {
  %r:2 = affine.for %i = 0 to 5 iter_args(%x = %a, %y = %b) -> (i8, i8) {
    affine.yield %y, %x : i8, i8
  }
  return %r#0 : i8
}
