//===- DriverRules.h - What a caller expects of a driver --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_DRIVERRULES_H
#define MLIR_EXT_REWRITE_DRIVERRULES_H

#include "mlir_ext/Rewrite/DriverConfig.h"
#include "mlir_ext/Rewrite/OverrideTable.h"
#include "mlir_ext/Rewrite/RewriteAction.h"

namespace mlir::ext::detail {

/// Each way in which our drivers can differ from upstream's, whatever their
/// configuration. The defaults are those of our own API.
struct DriverRules {
  /// For a caller that was written for upstream's drivers. It gets their order
  /// of visits, their limits and their results, and no more simplification.
  static DriverRules likeUpstream(const DriverConfig &config);

  /// Our own folds may simplify what upstream would leave.
  bool improves = true;
  /// A run on a list goes on to the deferred ops, once its worklist is empty.
  bool listVisitsDeferredOps = true;
  /// An ancestor of a change waits until the worklist is empty, even if a
  /// listener, or a pattern that we do not know, could tell.
  bool delaysAllAncestors = true;
  /// Attempts that are sure to fail may be left out, shortcuts taken, and one
  /// function finished before the next is begun.
  bool skipsAttempts = true;
  /// Cycles and `DriverConfig::workLimit` end a run, beside upstream's limits.
  bool limitsWork = true;
  /// To merge or move a constant counts as a change of a region.
  bool countsConstants = true;
  /// The patterns were collected with the fallback patterns of the corrections.
  /// Otherwise the driver adds those.
  bool hasFallbackPatterns = true;

  /// If there are any, they take the place of ours in the context, which cannot
  /// be extended once a pass is running in it.
  ArrayRef<BuiltinOverrideFactory> overrides;
  /// If set, it gets each attempt, as a context's action handler would.
  function_ref<void(function_ref<void()>, const RewriteAction &)> handler;
  /// If set, a rewrite that breaks the rewriter's rules does not end the run.
  /// This gets its name, and says whether to report it.
  function_ref<bool(StringRef)> noteOffender;
};

// These have the parameters of upstream's two drivers, and the rules.

LogicalResult applyToRegion(Region &region,
                            const FrozenRewritePatternSet &patterns,
                            const DriverConfig &config,
                            const DriverRules &rules, bool *changed);
LogicalResult applyToOps(ArrayRef<Operation *> ops,
                         const FrozenRewritePatternSet &patterns,
                         const DriverConfig &config, const DriverRules &rules,
                         bool *changed, bool *allErased);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_DRIVERRULES_H
