//===- WhileFacts.h - What is known of scf.while ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_INTERNAL_WHILEFACTS_H
#define MLIR_EXT_SCF_INTERNAL_WHILEFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext::detail {

/// Its condition, the values that it passes on, and its counters.
void addWhileSources(DialectRegistry &registry);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_INTERNAL_WHILEFACTS_H
