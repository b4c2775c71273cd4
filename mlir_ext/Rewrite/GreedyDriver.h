//===- GreedyDriver.h - Greedy rewrite drivers ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_GREEDYDRIVER_H
#define MLIR_EXT_REWRITE_GREEDYDRIVER_H

#include "mlir_ext/Rewrite/DriverConfig.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

#include <memory>

namespace mlir::ext {

/// Erases dead ops, folds, and applies the highest-benefit patterns in
/// `regions` until nothing applies. Success means that a fixpoint was reached;
/// the IR is valid either way. The regions' op must be isolated from above, or
/// this emits an error and fails. `changed` tells whether the IR changed.
LogicalResult applyPatternsAndFoldGreedily(
    MutableArrayRef<Region> regions, const FrozenRewritePatternSet &patterns,
    const DriverConfig &config = {}, bool *changed = nullptr);

/// The same for the regions of `op`, which itself is left alone.
LogicalResult applyPatternsAndFoldGreedily(
    Operation *op, const FrozenRewritePatternSet &patterns,
    const DriverConfig &config = {}, bool *changed = nullptr);

/// Simplifies `op` alone, not its regions. Success means that it converged;
/// `erased` tells whether it was folded away, replaced or dead.
LogicalResult applyOpPatternsAndFold(Operation *op,
                                     const FrozenRewritePatternSet &patterns,
                                     bool *erased = nullptr);

/// Simplifies `ops` and the ops that their rewrites create, and returns whether
/// anything changed. If `strict`, no other op is folded, matched or erased as
/// dead; otherwise the users and operand producers of what changed follow.
bool applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                            const FrozenRewritePatternSet &patterns,
                            bool strict);

/// A pointer would silently convert to `strict`.
bool applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                            const FrozenRewritePatternSet &patterns,
                            bool *erased) = delete;

/// Simplifies `ops` under upstream's rules: the scope defaults to the closest
/// region around all of them, and the ops around a change follow too. Success
/// means that it converged; `allErased` tells whether none of `ops` is left.
LogicalResult applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                                     const FrozenRewritePatternSet &patterns,
                                     const DriverConfig &config = {},
                                     bool *changed = nullptr,
                                     bool *allErased = nullptr);

/// The drivers above as an object that keeps its tables from call to call.
/// It serves one context, and one call at a time.
class RewriteDriver {
public:
  RewriteDriver(MLIRContext *context, const FrozenRewritePatternSet &patterns,
                const DriverConfig &config = {});
  RewriteDriver(RewriteDriver &&) noexcept;
  RewriteDriver &operator=(RewriteDriver &&) noexcept;
  ~RewriteDriver();

  LogicalResult applyToRegions(MutableArrayRef<Region> regions,
                               bool *changed = nullptr);
  LogicalResult applyToOp(Operation *op, bool *erased = nullptr);
  LogicalResult applyToOps(ArrayRef<Operation *> ops, bool *changed = nullptr,
                           bool *allErased = nullptr);

  /// Starts to record edits inside `root`, and forgets earlier ones. Set the
  /// result as the listener of every rewriter that edits there until the next
  /// `applyToChanges`. It lives as long as the driver. The rewrites of this
  /// driver's other calls are recorded too, and from now on use one thread.
  RewriterBase::Listener *listenTo(Operation *root);

  /// Visits what the recorded edits affect: the edited and new ops, their
  /// users and operand producers, and the ops around them, and so on for each
  /// rewrite. If the IR was at a fixpoint before the edits, it is at one again
  /// for every pattern that looks no further. Recording then goes on.
  LogicalResult applyToChanges(bool *changed = nullptr);

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_GREEDYDRIVER_H
