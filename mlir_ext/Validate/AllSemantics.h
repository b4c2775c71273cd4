//===- AllSemantics.h - The semantics of upstream's dialects ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_ALLSEMANTICS_H
#define MLIR_EXT_VALIDATE_ALLSEMANTICS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Teaches the validator the dialects that docs/validator.md lists.
void registerAllSemantics(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_ALLSEMANTICS_H
