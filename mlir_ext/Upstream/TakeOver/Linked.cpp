//===- Linked.cpp - Upstream's drivers, defined anew ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A linker prefers these definitions to those in a shared MLIR, and with them
// it has no reason to take upstream's from a static archive.

#include "mlir_ext/Upstream/TakeOver/Environment.h"
#include "mlir_ext/Upstream/TakeOver/Session.h"
#include "mlir_ext/Upstream/TakeOver/Symbols.h"

#include <dlfcn.h>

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

static Session &getSession() {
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
                : getSession().applyToRegion(region, patterns, config, changed);
}

LogicalResult mlir::applyOpPatternsGreedily(
    ArrayRef<Operation *> ops, const FrozenRewritePatternSet &patterns,
    GreedyRewriteConfig config, bool *changed, bool *allErased) {
  static auto *const bypass =
      findBypass<decltype(applyOpPatternsGreedily)>(MLIR_EXT_LIST_DRIVER);
  return bypass ? bypass(ops, patterns, config, changed, allErased)
                : getSession().applyToOps(ops, patterns, config, changed,
                                          allErased);
}

// To tell passes apart we have to see `PassManager::run`, which shares its
// object file with much else. Under a shared MLIR, the weak definition gets all
// calls. Under a static one it gives way, and the linker's --wrap takes over.
[[gnu::weak]] LogicalResult
mlirExtRunPasses(PassManager &passes, Operation *op) asm(MLIR_EXT_RUN_PASSES);
LogicalResult
mlirExtWrapPasses(PassManager &passes,
                  Operation *op) asm("__wrap_" MLIR_EXT_RUN_PASSES);
LogicalResult
mlirExtUnwrapPasses(PassManager &passes,
                    Operation *op) asm("__real_" MLIR_EXT_RUN_PASSES);

LogicalResult mlirExtRunPasses(PassManager &passes, Operation *op) {
  static auto *const upstream = reinterpret_cast<decltype(&mlirExtRunPasses)>(
      dlsym(RTLD_NEXT, MLIR_EXT_RUN_PASSES));
  return getSession().runPasses(passes, op, upstream);
}

LogicalResult mlirExtWrapPasses(PassManager &passes, Operation *op) {
  return getSession().runPasses(passes, op, mlirExtUnwrapPasses);
}
