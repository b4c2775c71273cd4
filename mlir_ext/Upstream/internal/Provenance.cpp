//===- Provenance.cpp - Whose pattern is this? ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/internal/Provenance.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

#include <cstring>
#include <mutex>

namespace mlir::ext::detail {

// MLIR is built without RTTI, and hides the function of a pattern that is one.
// So these read the object as the Itanium ABI lays it out.

static const void *readPointer(const RewritePattern &pattern, size_t offset) {
  const void *pointer = nullptr;
  std::memcpy(static_cast<void *>(&pointer),
              reinterpret_cast<const char *>(&pattern) + offset,
              sizeof(pointer));
  return pointer;
}

static const void *getClass(const RewritePattern &pattern) {
  return readPointer(pattern, 0);
}

/// Only for the class in which `RewritePatternSet::add` wraps a function. That
/// is its one member.
static const void *getFunction(const RewritePattern &pattern) {
  return readPointer(pattern, sizeof(RewritePattern));
}

/// By class, the functions that it wraps, if it wraps any.
using Codes = DenseMap<const void *, SmallVector<const void *, 1>>;

static Codes collectCodes(Dialect *dialect) {
  MLIRContext *context = dialect->getContext();
  RewritePatternSet patterns(context);
  dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (&name.getDialect() == dialect)
      name.getCanonicalizationPatterns(patterns, context);
  Codes codes;
  for (const auto &pattern : patterns.getNativePatterns()) {
    auto &functions = codes[getClass(*pattern)];
    if (pattern->getDebugName().empty())
      functions.push_back(getFunction(*pattern));
  }
  return codes;
}

static bool isBroughtBy(StringRef dialectName, const Pattern &pattern) {
  Dialect *dialect = pattern.getContext()->getLoadedDialect(dialectName);
  if (!dialect)
    return false;
  // Code is the same for all contexts, and stays until the process ends.
  static std::mutex mutex;
  static auto *byDialect = new llvm::StringMap<Codes>();
  std::scoped_lock lock(mutex);
  auto [codes, isNew] = byDialect->try_emplace(dialectName);
  if (isNew)
    codes->second = collectCodes(dialect);
  const auto &native = static_cast<const RewritePattern &>(pattern);
  auto functions = codes->second.find(getClass(native));
  return functions != codes->second.end() &&
         (functions->second.empty() ||
          llvm::is_contained(functions->second, getFunction(native)));
}

bool isCanonicalizationOf(StringRef dialect, const Pattern &pattern) {
  // The tensor dialect has a pattern for the destination-style ops of all.
  return isBroughtBy(dialect, pattern) || isBroughtBy("tensor", pattern);
}

} // namespace mlir::ext::detail
