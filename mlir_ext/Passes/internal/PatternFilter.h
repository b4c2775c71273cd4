//===- PatternFilter.h - Patterns chosen by name ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_PATTERNFILTER_H
#define MLIR_EXT_PASSES_INTERNAL_PATTERNFILTER_H

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::ext::detail {

/// Those of `populateCanonicalizationPatterns`.
RewritePatternSet getCanonicalPatterns(MLIRContext *context);

/// The same, filtered. Emits an error for a name that no pattern has.
FailureOr<FrozenRewritePatternSet>
getCanonicalPatterns(MLIRContext *context, ArrayRef<std::string> disabled,
                     ArrayRef<std::string> enabled);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_PATTERNFILTER_H
