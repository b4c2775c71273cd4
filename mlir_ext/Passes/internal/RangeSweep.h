//===- RangeSweep.h - Range patterns with one prover ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H
#define MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H

#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext::detail {

/// The fact sources of every dialect.
void registerRangeExtensions(DialectRegistry &registry);

using PopulateFn =
    function_ref<void(RewritePatternSet &, const RangeOptions &)>;

/// The patterns of `--ext-range-canonicalize`.
void populateRangePatterns(RewritePatternSet &patterns,
                           const RangeOptions &options);

/// The functions of `root`, if nothing else in it computes; otherwise `root`.
/// Finishing one part before the next keeps its ops in the processor's cache.
SmallVector<Operation *> splitIntoParts(Operation *root);

/// Applies patterns to the ops in a root, outer ones first, and does nothing
/// else: what the shared prover remembers must not be edited behind its back.
class RangeSweep {
public:
  RangeSweep(MLIRContext *context, RangeOptions options, PopulateFn populate);
  ~RangeSweep();

  /// Returns whether anything changed. `affected` gets the ops that were
  /// created or edited, or that lost a user.
  bool run(Operation *root, SmallVectorImpl<Operation *> *affected = nullptr);

private:
  class AffectedOps;

  RangeProver prover;
  FrozenRewritePatternSet patterns;
  std::unique_ptr<AffectedOps> recorder;
  std::optional<RewriteDriver> driver;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H
