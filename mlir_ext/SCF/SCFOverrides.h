//===- SCFOverrides.h - Guards for upstream's SCF patterns ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_SCFOVERRIDES_H
#define MLIR_EXT_SCF_SCFOVERRIDES_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// In our drivers, keeps upstream's SCF patterns off the input that they get
/// wrong.
void registerSCFRewriteOverrides(DialectRegistry &registry);

/// Patterns that simplify some of that input rightly.
void populateSCFOverridePatterns(RewritePatternSet &patterns);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_SCFOVERRIDES_H
