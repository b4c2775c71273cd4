//===- GreedyDriver.h - C API of the rewrite drivers --------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_CAPI_GREEDYDRIVER_H
#define MLIR_EXT_CAPI_GREEDYDRIVER_H

#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Stands for `mlir::ext::DriverConfig`, whose header explains each setting.
typedef struct MlirExtDriverConfig {
  void *ptr;
} MlirExtDriverConfig;

static inline bool mlirExtDriverConfigIsNull(MlirExtDriverConfig config) {
  return !config.ptr;
}

/// Copies upstream's settings from `greedy`. If that is null, they have their
/// defaults.
MLIR_CAPI_EXPORTED MlirExtDriverConfig
mlirExtDriverConfigCreate(MlirGreedyRewriteDriverConfig greedy);

MLIR_CAPI_EXPORTED void mlirExtDriverConfigDestroy(MlirExtDriverConfig config);

MLIR_CAPI_EXPORTED void
mlirExtDriverConfigSetCheckPatterns(MlirExtDriverConfig config, bool enable);

MLIR_CAPI_EXPORTED void
mlirExtDriverConfigSetCorrections(MlirExtDriverConfig config, bool enable);

MLIR_CAPI_EXPORTED void
mlirExtDriverConfigSetCSEBetweenIterations(MlirExtDriverConfig config,
                                           bool enable);

MLIR_CAPI_EXPORTED void
mlirExtDriverConfigSetEraseDeadOps(MlirExtDriverConfig config, bool enable);

MLIR_CAPI_EXPORTED void
mlirExtDriverConfigSetParallel(MlirExtDriverConfig config, bool enable);

// The drivers borrow their arguments. `config`, `changed` and `allErased` may
// be null. Success means that a fixpoint was reached.

/// Rewrites the regions of `op`, which has to be isolated from above.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirExtApplyPatternsAndFoldGreedily(
    MlirOperation op, MlirFrozenRewritePatternSet patterns,
    MlirExtDriverConfig config, bool *changed);

/// Rewrites `ops`, and the ops that their rewrites affect. Any of them may be
/// erased, which leaves its handle dangling.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirExtApplyOpPatternsAndFold(
    intptr_t numOps, MlirOperation const *ops,
    MlirFrozenRewritePatternSet patterns, MlirExtDriverConfig config,
    bool *changed, bool *allErased);

/// The same in strict mode: of the ops that exist now, only `ops` are folded,
/// matched or erased as dead. Returns whether anything changed.
MLIR_CAPI_EXPORTED bool
mlirExtApplyOpPatternsAndFoldStrictly(intptr_t numOps, MlirOperation const *ops,
                                      MlirFrozenRewritePatternSet patterns);

#ifdef __cplusplus
}
#endif

#endif // MLIR_EXT_CAPI_GREEDYDRIVER_H
