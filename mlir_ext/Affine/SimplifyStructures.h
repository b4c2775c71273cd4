//===- SimplifyStructures.h - Forwards to the Passes package ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_SIMPLIFYSTRUCTURES_H
#define MLIR_EXT_AFFINE_SIMPLIFYSTRUCTURES_H

#include "mlir_ext/Passes/AffineSimplifyStructures.h"

namespace mlir::ext {

/// `--ext-affine-simplify-structures`.
inline std::unique_ptr<Pass> createAffineSimplifyStructuresPass() {
  return createAffineSimplifyStructures();
}

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_SIMPLIFYSTRUCTURES_H
