//===- Extensions.h - All that our passes attach ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_EXTENSIONS_H
#define MLIR_EXT_PASSES_EXTENSIONS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Attaches every fact source, range pattern, fold and correction. Each of our
/// passes does so by itself, so that what it does never depends on which others
/// are in the pipeline. Call this for your own use of the drivers or the
/// prover, and for a pass that runs only inside another, such as the inliner.
void registerAllExtensions(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_EXTENSIONS_H
