//===- RangeSweep.h - Range patterns with one prover ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H
#define MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H

#include "mlir_ext/Passes/internal/Fixpoint.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

namespace mlir::ext::detail {

/// From the options that the range passes share.
template <typename PassT>
RangeOptions getRangeOptions(const PassT &pass) {
  RangeOptions options;
  options.budget = pass.budget;
  options.assumeNoWrap = pass.assumeNoWrap;
  options.promoteSingleIter = pass.promoteSingleIter;
  options.convertAtMostOnce = pass.convertAtMostOnce;
  return options;
}

/// Applies range patterns to a list of ops and to what that creates, in program
/// order. They share one prover, which hears of every edit.
class RangeSweep {
public:
  enum class Extras : uint8_t {
    None,
    /// Folders, dead-op removal, and the affine dialect's own patterns.
    AffineCanonicalization,
  };

  /// Of `base`, the listener, the filter, the checks and the profile count.
  RangeSweep(MLIRContext *context, RangeOptions options,
             ArrayRef<PopulateRangePatternsFn> populateFns,
             Extras extras = Extras::None, const DriverConfig &base = {},
             const std::function<bool(const Pattern &)> &usesPattern = nullptr);
  ~RangeSweep();

  /// `affected` gets the ops that were created or edited, or that lost a user.
  StepProgress runOn(SmallVector<Operation *> ops,
                     SmallVectorImpl<Operation *> *affected = nullptr);

  /// The same for all ops in `root` that have a pattern.
  StepProgress runIn(Operation *root,
                     SmallVectorImpl<Operation *> *affected = nullptr);

private:
  class AffectedOps;

  RangeProver prover;
  FrozenRewritePatternSet patterns;
  std::unique_ptr<AffectedOps> recorder;
  std::optional<RewriteDriver> driver;
};

/// A run on some ops leaves their users unvisited, of which an `affine.apply`
/// may have become invalid. Call this on the root afterwards.
void repairAfterPartialRun(Operation *root);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H
