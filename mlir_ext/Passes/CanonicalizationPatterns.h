//===- CanonicalizationPatterns.h - Upstream's and ours ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_CANONICALIZATIONPATTERNS_H
#define MLIR_EXT_PASSES_CANONICALIZATIONPATTERNS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext {

/// Adds the patterns of `--ext-canonicalize`: those of every loaded dialect,
/// and ours, some of which finish what a correction has begun. Use them with
/// our drivers, in a context that has `registerAllExtensions`.
void populateCanonicalizationPatterns(RewritePatternSet &patterns);

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_CANONICALIZATIONPATTERNS_H
