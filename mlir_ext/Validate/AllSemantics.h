//===- AllSemantics.h - The semantics of upstream's dialects ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_ALLSEMANTICS_H
#define MLIR_EXT_VALIDATE_ALLSEMANTICS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Teaches the validator the ops of arith, index, ub, math, func, cf, affine,
/// scf, gpu, memref, tensor, vector and linalg.
void registerAllSemantics(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_ALLSEMANTICS_H
