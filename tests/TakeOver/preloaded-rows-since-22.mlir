// No input of a correction makes a pass crash that folds without a driver.
// DEFINE: %{preload} = env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so
// RUN: /bin/sh -c 'for file in %S/../../docs/examples/upstream/*.mlir; do \
// RUN:   LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so mlir-opt $file --sccp -o %t || [ $? = 1 ] || echo "crashes: $file"; done' | count 0

// A pass that has no pattern for an op still folds its operands, so the repairs have to run in it too.
// RUN: /bin/sh -c 'cd %S/../../docs/examples/upstream; for file in *-becomes-constant.mlir *-takes-a-value-twice.mlir symbol-becomes-a-dimension.mlir; do \
// RUN:   LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so mlir-opt $file --fold-memref-alias-ops -o %t && mlir-opt %t -o /dev/null || echo "invalid: $file"; done' | count 0

// A conversion folds the copy while its operand is still the argument of a block that has been taken out.
// RUN: %{preload} mlir-opt %s --convert-to-llvm | FileCheck %s
// CHECK: llvm.intr.memcpy
func.func @copy_of_cast(%m: memref<8xf32>, %target: memref<?xf32>) {
  %open = memref.cast %m : memref<8xf32> to memref<?xf32>
  memref.copy %open, %target : memref<?xf32> to memref<?xf32>
  return
}
