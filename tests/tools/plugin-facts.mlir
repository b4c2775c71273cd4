// A pass knows the same whatever else is in its pipeline: here an affine pass sees an scf.if.
// RUN: mlir-opt %s --load-pass-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so \
// RUN:   --pass-pipeline='builtin.module(ext-affine-simplify-structures)' | same-behavior %s - | FileCheck %s

// CHECK-NOT: affine.max
func.func @f(%n: index, %out: memref<index>) {
  %c5 = arith.constant 5 : index
  %isLarge = arith.cmpi sgt, %n, %c5 : index
  scf.if %isLarge {
    %m = affine.max affine_map<(n) -> (n, 3)>(%n)
    memref.store %m, %out[] : memref<index>
  }
  return
}
