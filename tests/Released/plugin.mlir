// RUN: mlir-opt %s --load-pass-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so \
// RUN:   --pass-pipeline='builtin.module(ext-canonicalize)' | FileCheck %s
// RUN: mlir-opt %s --load-dialect-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so --canonicalize | FileCheck %s

// CHECK: return %arg1
func.func @f(%a: i8, %b: i8) -> i8 {
  %r:2 = affine.for %i = 0 to 3 iter_args(%x = %a, %y = %b) -> (i8, i8) {
    affine.yield %y, %x : i8, i8
  }
  return %r#0 : i8
}
