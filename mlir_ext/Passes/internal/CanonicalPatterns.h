//===- CanonicalPatterns.h - The canonicalizer's patterns -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_CANONICALPATTERNS_H
#define MLIR_EXT_PASSES_INTERNAL_CANONICALPATTERNS_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::ext::detail {

/// What corrects and extends upstream's folders and patterns.
void registerCanonicalizationExtensions(DialectRegistry &registry);

/// The canonicalization patterns of every loaded dialect, and our additions.
RewritePatternSet getCanonicalPatterns(MLIRContext *context);

/// The same, filtered. Emits an error for a name that no pattern has.
FailureOr<FrozenRewritePatternSet>
getCanonicalPatterns(MLIRContext *context, ArrayRef<std::string> disabled,
                     ArrayRef<std::string> enabled);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_CANONICALPATTERNS_H
