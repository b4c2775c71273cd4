//===- UpstreamContract.h - Our drivers on upstream's terms -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_UPSTREAMCONTRACT_H
#define MLIR_EXT_REWRITE_UPSTREAMCONTRACT_H

#include "mlir_ext/Rewrite/DriverConfig.h"
#include "mlir_ext/Rewrite/OverrideTable.h"
#include "mlir_ext/Rewrite/RewriteAction.h"

namespace mlir::ext::detail {

/// Serves a caller that was written for upstream's drivers. It gets their
/// order of visits, their limits and their results, and no more simplification
/// than they would make.
struct UpstreamContract {
  LogicalResult applyToRegion(Region &region,
                              const FrozenRewritePatternSet &patterns,
                              bool *changed) const;
  LogicalResult applyToOps(ArrayRef<Operation *> ops,
                           const FrozenRewritePatternSet &patterns,
                           bool *changed, bool *allErased) const;

  DriverConfig config;
  /// For a context that we cannot extend, as a pass is already running in it.
  ArrayRef<BuiltinOverrideFactory> overrides;
  /// If set, it gets each attempt, as a context's action handler would.
  function_ref<void(function_ref<void()>, const RewriteAction &)> handler;
  /// If set, a rewrite that breaks the rewriter's rules does not end the run.
  /// This gets its name, and says whether to report it.
  function_ref<bool(StringRef)> noteOffender = nullptr;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_UPSTREAMCONTRACT_H
