//===- DriverConfig.h - Options of the rewrite drivers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_DRIVERCONFIG_H
#define MLIR_EXT_REWRITE_DRIVERCONFIG_H

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <cstdint>
#include <functional>
#include <optional>

namespace mlir::ext {

class RewriteProfile;

/// Upstream's configuration, which converts to this, and our additions.
struct DriverConfig {
  // NOLINTNEXTLINE(google-explicit-constructor)
  DriverConfig(const GreedyRewriteConfig &greedy = {}) : greedy(greedy) {}

  /// Traversal order, limits, scope, strictness, listener, and the switches
  /// for folding, constant CSE and region simplification.
  GreedyRewriteConfig greedy;

  /// Visits every op of a changed function once more before calling it
  /// converged. Without it, a pattern that looks further than an op's direct
  /// users and producers can be left applicable.
  bool confirmingSweep = true;

  bool eraseDeadOps = true;

  /// Moves constants to the entry block. Unset, it follows constant CSE.
  std::optional<bool> hoistConstants;

  /// If set, an op for which it returns false is not folded, matched, moved or
  /// erased as dead, nor is an op that holds one erased as dead.
  std::function<bool(Operation *)> filter;

  /// Lets the region driver work on several functions at once. Patterns and
  /// the callbacks here must then be thread-safe.
  bool parallel = false;

  /// If set, names the functions under the root that are already at a
  /// fixpoint. They are skipped unless something that they may read changes.
  std::function<bool(Operation *)> isConverged;

  /// A run fails after this many rewrites beyond 100 for each op of its input,
  /// or when the IR has grown by this many ops beyond 16 times its size.
  uint64_t workLimit = uint64_t{1} << 20;

  /// Emits a warning that names the rewrites behind a cycle, endless growth,
  /// or an iteration limit of 10 or more being reached.
  bool explainNonConvergence = true;

  /// Fails with an error at the first pattern or folder that breaks the
  /// rewriter's contract. In a large function it watches only the ops near each
  /// attempt.
  bool checkPatterns = false;

  /// Follows `RewriteDriver::applyToChanges` with a full run, and fails with
  /// an error if that finds anything to do.
  bool checkIncremental = false;

  /// If set, records every attempt to fold, match or erase.
  RewriteProfile *profile = nullptr;

  /// Also runs each pattern or folder that an override or a precondition
  /// predicts to fail, and fails with an error if one succeeds.
  bool checkPredictions = false;

  /// Follows the corrections of upstream's patterns and folders that have been
  /// registered. Without it, they give what they give upstream, right or wrong.
  /// Your own overrides stay.
  bool corrections = true;

  /// Follows the predictions and shortcuts for upstream's patterns and folders
  /// that have been registered, which only save time.
  bool accelerators = true;

  /// Has the region driver eliminate common subexpressions after each
  /// iteration. That spares no op, so a run that is strict, has a scope or a
  /// filter, or keeps dead ops, fails with an error. Where `greedy` has
  /// such a setting, either turns it on.
  bool cseBetweenIterations = false;
};

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_DRIVERCONFIG_H
