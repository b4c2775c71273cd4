//===- GreedyDriver.cpp - C API of the rewrite drivers --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/CAPI/GreedyDriver.h"

#include "mlir_ext/CAPI/internal/TraitCheck.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Wrap.h"

using namespace mlir;

DEFINE_C_API_PTR_METHODS(MlirExtDriverConfig, ext::DriverConfig)

/// Upstream's headers do not unwrap these handles in every release.
template <typename Object, typename Handle>
static Object getOrDefault(Handle handle) {
  return handle.ptr ? *static_cast<const Object *>(handle.ptr) : Object();
}

static SmallVector<Operation *> unwrapOps(intptr_t numOps,
                                          MlirOperation const *ops) {
  SmallVector<Operation *> unwrapped;
  (void)unwrapList(numOps, ops, unwrapped);
  if (numOps != 0)
    ext::detail::requireSharedTraits(unwrapped.front()->getContext());
  return unwrapped;
}

MlirExtDriverConfig
mlirExtDriverConfigCreate(MlirGreedyRewriteDriverConfig greedy) {
  return wrap(new ext::DriverConfig(getOrDefault<GreedyRewriteConfig>(greedy)));
}

void mlirExtDriverConfigDestroy(MlirExtDriverConfig config) {
  delete unwrap(config);
}

void mlirExtDriverConfigSetCheckPatterns(MlirExtDriverConfig config,
                                         bool enable) {
  unwrap(config)->checkPatterns = enable;
}

void mlirExtDriverConfigSetCorrections(MlirExtDriverConfig config,
                                       bool enable) {
  unwrap(config)->corrections = enable;
}

void mlirExtDriverConfigSetCSEBetweenIterations(MlirExtDriverConfig config,
                                                bool enable) {
  unwrap(config)->cseBetweenIterations = enable;
}

void mlirExtDriverConfigSetEraseDeadOps(MlirExtDriverConfig config,
                                        bool enable) {
  unwrap(config)->eraseDeadOps = enable;
}

void mlirExtDriverConfigSetParallel(MlirExtDriverConfig config, bool enable) {
  unwrap(config)->parallel = enable;
}

MlirLogicalResult
mlirExtApplyPatternsAndFoldGreedily(MlirOperation op,
                                    MlirFrozenRewritePatternSet patterns,
                                    MlirExtDriverConfig config, bool *changed) {
  ext::detail::requireSharedTraits(unwrap(op)->getContext());
  return wrap(ext::applyPatternsAndFoldGreedily(
      unwrap(op), getOrDefault<FrozenRewritePatternSet>(patterns),
      getOrDefault<ext::DriverConfig>(config), changed));
}

MlirLogicalResult
mlirExtApplyOpPatternsAndFold(intptr_t numOps, MlirOperation const *ops,
                              MlirFrozenRewritePatternSet patterns,
                              MlirExtDriverConfig config, bool *changed,
                              bool *allErased) {
  return wrap(ext::applyOpPatternsAndFold(
      unwrapOps(numOps, ops), getOrDefault<FrozenRewritePatternSet>(patterns),
      getOrDefault<ext::DriverConfig>(config), changed, allErased));
}

bool mlirExtApplyOpPatternsAndFoldStrictly(
    intptr_t numOps, MlirOperation const *ops,
    MlirFrozenRewritePatternSet patterns) {
  return ext::applyOpPatternsAndFold(
      unwrapOps(numOps, ops), getOrDefault<FrozenRewritePatternSet>(patterns),
      /*strict=*/true);
}
