//===- PatternFilter.cpp - Patterns chosen by name ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/PatternFilter.h"

#include "mlir_ext/Passes/CanonicalizationPatterns.h"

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

/// Whether a dialect that this input does not load has a pattern of that name.
static bool existsElsewhere(MLIRContext *context, StringRef name) {
  MLIRContext scratch(context->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  scratch.loadAllAvailableDialects();
  RewritePatternSet all = getCanonicalPatterns(&scratch);
  return llvm::any_of(all.getNativePatterns(),
                      [&](auto &pattern) { return answersTo(*pattern, name); });
}

FailureOr<FrozenRewritePatternSet>
getCanonicalPatterns(MLIRContext *context, ArrayRef<std::string> disabled,
                     ArrayRef<std::string> enabled) {
  RewritePatternSet patterns = getCanonicalPatterns(context);
  auto &native = patterns.getNativePatterns();
  for (const std::string &name :
       llvm::concat<const std::string>(disabled, enabled))
    if (!name.empty() &&
        llvm::none_of(
            native, [&](auto &pattern) { return answersTo(*pattern, name); }) &&
        !existsElsewhere(context, name))
      return emitError(UnknownLoc::get(context))
             << "ext-canonicalize: no pattern has the name or label '" << name
             << "'; the option 'profile' lists the patterns that are tried";
  llvm::erase_if(native, [&](auto &pattern) {
    auto isNamed = [&](StringRef name) {
      return !name.empty() && answersTo(*pattern, name);
    };
    return llvm::any_of(disabled, isNamed) ||
           (!enabled.empty() && llvm::none_of(enabled, isNamed));
  });
  return FrozenRewritePatternSet(std::move(patterns));
}

} // namespace mlir::ext::detail
