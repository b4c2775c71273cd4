// RUN: shared-compiler %s --canonicalize | FileCheck %s --check-prefix=RIGHT
// RUN: static-compiler %s --canonicalize | FileCheck %s --check-prefix=RIGHT
// RIGHT: return %1
// RUN: env MLIR_EXT_CORRECTIONS=0 static-compiler %s --canonicalize | FileCheck %s --check-prefix=WRONG
// WRONG: return %arg0

func.func @f(%a: index) -> index {
  %narrow = arith.index_cast %a : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}
