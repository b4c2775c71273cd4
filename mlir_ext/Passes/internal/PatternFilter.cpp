//===- PatternFilter.cpp - Patterns chosen by name ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/PatternFilter.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Upstream/Tables.h"

namespace mlir::ext::detail {

RewritePatternSet getCanonicalPatterns(MLIRContext *context) {
  RewritePatternSet patterns(context);
  populateCanonicalizationPatterns(patterns);
  return patterns;
}

/// A short name lacks the namespace, and may lack the template arguments.
static bool answersTo(const Pattern &pattern, StringRef name) {
  StringRef full = pattern.getDebugName();
  StringRef qualified = full.split('<').first;
  size_t namespaceEnd = qualified.rfind("::");
  size_t start = namespaceEnd == StringRef::npos ? 0 : namespaceEnd + 2;
  return name == full || name == qualified || name == full.substr(start) ||
         name == qualified.substr(start) ||
         llvm::is_contained(pattern.getDebugLabels(), name);
}

static RewritePatternSet collectPatterns(MLIRContext *context,
                                         PatternFilter::Kinds kinds,
                                         bool corrections,
                                         ArrayRef<std::string> dialects = {}) {
  RewritePatternSet patterns(context);
  populateUpstreamPatterns(patterns, dialects);
  if (corrections)
    populateFallbackPatterns(patterns, dialects);
  if (kinds == PatternFilter::Kinds::Canonical)
    return patterns;
  populateRegisteredRangePatterns(patterns);
  if (context->getLoadedDialect("affine"))
    populateAffineStructurePatterns(patterns);
  return patterns;
}

LogicalResult PatternFilter::checkNames(MLIRContext *context, StringRef pass,
                                        Kinds kinds, bool corrections) const {
  for (const std::string &name : dialects)
    if (!context->getLoadedDialect(name) &&
        !llvm::is_contained(context->getAvailableDialects(), name))
      return emitError(UnknownLoc::get(context))
             << pass << ": filter-dialects names the unknown dialect '" << name
             << "'";
  if (disabled.empty() && enabled.empty())
    return success();
  auto unknown = llvm::to_vector_of<StringRef>(
      llvm::concat<const std::string>(disabled, enabled));
  auto dropKnown = [&](RewritePatternSet patterns) {
    llvm::erase_if(unknown, [&](StringRef name) {
      return name.empty() ||
             llvm::any_of(patterns.getNativePatterns(), [&](auto &pattern) {
               return answersTo(*pattern, name);
             });
    });
  };
  dropKnown(collectPatterns(context, kinds, corrections));
  if (unknown.empty())
    return success();
  // The pattern may be of a dialect that this input does not load.
  MLIRContext scratch(context->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  scratch.loadAllAvailableDialects();
  dropKnown(collectPatterns(&scratch, kinds, /*corrections=*/true));
  if (unknown.empty())
    return success();
  return emitError(UnknownLoc::get(context))
         << pass << ": no pattern has the name or label '" << unknown.front()
         << "'; the option 'profile' lists the patterns that are tried";
}

bool PatternFilter::keeps(const Pattern &pattern) const {
  auto isNamed = [&](StringRef name) {
    return !name.empty() && answersTo(pattern, name);
  };
  return llvm::none_of(disabled, isNamed) &&
         (enabled.empty() || llvm::any_of(enabled, isNamed));
}

RewritePatternSet PatternFilter::getCanonicalPatterns(MLIRContext *context,
                                                      bool corrections) const {
  RewritePatternSet patterns =
      collectPatterns(context, Kinds::Canonical, corrections, dialects);
  llvm::erase_if(patterns.getNativePatterns(),
                 [&](auto &pattern) { return !keeps(*pattern); });
  return patterns;
}

} // namespace mlir::ext::detail
