//===- PatternFilter.h - Picks patterns by name -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_PATTERNFILTER_H
#define MLIR_EXT_PASSES_INTERNAL_PATTERNFILTER_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// Those of `populateCanonicalizationPatterns`.
RewritePatternSet getCanonicalPatterns(MLIRContext *context);

/// The options `disable-patterns`, `enable-patterns` and `filter-dialects`.
struct PatternFilter {
  /// The patterns that a pass runs.
  enum class Kinds : uint8_t { Canonical, CanonicalAndRange };

  /// Emits an error for a name that no pattern or dialect has.
  LogicalResult checkNames(MLIRContext *context, StringRef pass, Kinds kinds,
                           bool corrections) const;
  bool keepsAll() const {
    return disabled.empty() && enabled.empty() && dialects.empty();
  }
  /// By its name. Only `getCanonicalPatterns` knows whose a pattern is.
  bool keeps(const Pattern &pattern) const;
  RewritePatternSet getCanonicalPatterns(MLIRContext *context,
                                         bool corrections) const;

  ArrayRef<std::string> disabled;
  ArrayRef<std::string> enabled;
  ArrayRef<std::string> dialects;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_PATTERNFILTER_H
