//===- SimplifyStructures.h - Simpler maps and sets -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_SIMPLIFYSTRUCTURES_H
#define MLIR_EXT_AFFINE_SIMPLIFYSTRUCTURES_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// `--ext-affine-simplify-structures`.
std::unique_ptr<Pass> createAffineSimplifyStructuresPass();

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_SIMPLIFYSTRUCTURES_H
