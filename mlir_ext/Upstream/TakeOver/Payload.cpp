//===- Payload.cpp - What the preload loads -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of libMlirExtTakeOver.so that needs MLIR. Preload.cpp has the rest.

#include "mlir_ext/Upstream/TakeOver/Session.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::ext::detail;

static Session &getSession() {
  static Session session(*findPreloadedCounters());
  return session;
}

// Preload.cpp passes it on as `AnyConfig`.
static_assert(std::is_trivially_copyable_v<GreedyRewriteConfig> &&
                  sizeof(GreedyRewriteConfig) <= 16 * sizeof(void *),
              "this MLIR passes a GreedyRewriteConfig in another way");

extern "C" {

/// The ID of a trait comes from its name, which GCC and Clang spell
/// differently. Outside the global scope, the dynamic linker does not hide
/// that, and a terminator would look like a dead op.
bool mlirExtKnowsTraits() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  OperationName module(ModuleOp::getOperationName(), &context);
  return module.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         module.hasTrait<OpTrait::HasOnlyGraphRegion>() &&
         module.hasTrait<OpTrait::NoRegionArguments>() &&
         module.hasTrait<OpTrait::SymbolTable>();
}

// Each has the parameters of upstream's function, as the machine sees them.

bool mlirExtApplyToRegion(Region &region,
                          const FrozenRewritePatternSet &patterns,
                          GreedyRewriteConfig config, bool *changed) {
  return succeeded(
      getSession().applyToRegion(region, patterns, config, changed));
}

bool mlirExtApplyToOps(ArrayRef<Operation *> ops,
                       const FrozenRewritePatternSet &patterns,
                       GreedyRewriteConfig config, bool *changed,
                       bool *allErased) {
  return succeeded(
      getSession().applyToOps(ops, patterns, config, changed, allErased));
}

bool mlirExtWatchPasses(PassManager &passes, Operation *op,
                        Session::RunPasses upstream) {
  return succeeded(getSession().runPasses(passes, op, upstream));
}

} // extern "C"
