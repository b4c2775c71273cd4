//===- Linked.cpp - Upstream's drivers, defined anew ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A linker prefers these definitions to those in a shared MLIR, and with them
// it has no reason to take upstream's from a static archive.

#include "mlir_ext/Upstream/TakeOver/Linked.h"

using namespace mlir;
using namespace mlir::ext::detail;

static SharedCounters &getCounters() {
  static SharedCounters *counters = findPreloadedCounters();
  if (!counters)
    counters = SharedCounters::start();
  return *counters;
}

/// Before `main`, so that the processes that it forks share the counters.
[[gnu::constructor]] static void startCounters() {
  getCounters().isLinked = getCounters().isActive = true;
}

Session &mlir::ext::detail::getLinkedSession() {
  static Session session(getCounters());
  return session;
}

/// Upstream's own function if the take-over is turned off, and otherwise null.
template <typename Function>
static Function *findBypass(const char *symbol) {
  if (isTakeOverWanted())
    return nullptr;
  void *upstream = dlsym(RTLD_NEXT, symbol);
  if (!upstream)
    llvm::errs() << "mlir_ext: warning: the take-over cannot be turned off, as "
                    "MLIR was linked statically, without its own driver\n";
  return reinterpret_cast<Function *>(upstream);
}

LogicalResult
mlir::applyPatternsGreedily(Region &region,
                            const FrozenRewritePatternSet &patterns,
                            GreedyRewriteConfig config, bool *changed) {
  static auto *const bypass = findBypass<LogicalResult(
      Region &, const FrozenRewritePatternSet &, GreedyRewriteConfig, bool *)>(
      MLIR_EXT_REGION_DRIVER);
  return bypass ? bypass(region, patterns, config, changed)
                : getLinkedSession().applyToRegion(region, patterns, config,
                                                   changed);
}

LogicalResult mlir::applyOpPatternsGreedily(
    ArrayRef<Operation *> ops, const FrozenRewritePatternSet &patterns,
    GreedyRewriteConfig config, bool *changed, bool *allErased) {
  static auto *const bypass =
      findBypass<decltype(applyOpPatternsGreedily)>(MLIR_EXT_LIST_DRIVER);
  return bypass ? bypass(ops, patterns, config, changed, allErased)
                : getLinkedSession().applyToOps(ops, patterns, config, changed,
                                                allErased);
}

// Under a static MLIR, the linker's --wrap sends us the other calls. A shared
// one makes its calls to the first definition in the process, which is ours.
// That is weak, so that it gives way to one from an archive.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(name, member, symbol, Result, parameters, arguments)              \
  Result name##Wrapper parameters asm("__wrap_" symbol);                       \
  Result name##Real parameters asm("__real_" symbol);                          \
  Result name##Wrapper parameters {                                            \
    return bindUpstream(&Session::member, getLinkedSession(), name##Real)      \
        arguments;                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace mlir::ext::linked {
MLIR_EXT_WRAPPED_ENTRIES(WRAP)
MLIR_EXT_LONE_ENTRIES(WRAP)
MLIR_EXT_WRAPPED_ENTRIES(MLIR_EXT_INTERPOSE)
} // namespace mlir::ext::linked
