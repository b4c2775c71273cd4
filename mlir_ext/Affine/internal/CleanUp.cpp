//===- CleanUp.cpp - A strict run over affine ops -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CleanUp.h"

#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {

template <typename... Ops>
static void addCanonicalizationPatterns(RewritePatternSet &patterns) {
  (Ops::getCanonicalizationPatterns(patterns, patterns.getContext()), ...);
}

bool cleanUpAffineOps(
    SmallVector<Operation *> ops,
    function_ref<void(RewritePatternSet &, const RangeOptions &)> addPatterns) {
  using namespace affine;
  if (ops.empty())
    return false;
  RangeProver prover;
  RangeOptions options;
  options.prover = &prover;
  RewritePatternSet patterns(ops.front()->getContext());
  addPatterns(patterns, options);
  addCanonicalizationPatterns<AffineApplyOp, AffineForOp, AffineIfOp,
                              AffineLoadOp, AffineStoreOp, AffineMinOp,
                              AffineMaxOp, AffineVectorLoadOp,
                              AffineVectorStoreOp, AffinePrefetchOp>(patterns);
  DriverConfig config;
  config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .setListener(prover.getListener());
  // The driver starts at the end of its list.
  std::reverse(ops.begin(), ops.end());
  bool changed = false;
  (void)ext::applyOpPatternsAndFold(ops, std::move(patterns), config, &changed);
  return changed;
}

} // namespace mlir::ext::detail
