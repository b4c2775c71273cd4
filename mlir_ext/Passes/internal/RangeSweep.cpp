//===- RangeSweep.cpp - Range patterns with one prover --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/RangeSweep.h"

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/GPU/GPUFacts.h"
#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Rewrite/internal/Walk.h"
#include "mlir_ext/Rewrite/internal/Worklist.h"
#include "mlir_ext/SCF/SCFFacts.h"
#include "mlir_ext/SCF/TrivialLoops.h"

namespace mlir::ext::detail {

void registerRangeExtensions(DialectRegistry &registry) {
  registerAffineRangeFacts(registry);
  registerSCFRangeFacts(registry);
  registerGPURangeFacts(registry);
}

void populateRangePatterns(RewritePatternSet &patterns,
                           const RangeOptions &options) {
  MLIRContext *context = patterns.getContext();
  if (context->getLoadedDialect("affine")) {
    populateAffineMinMaxRangePatterns(patterns, options);
    populateAffineApplyRangePatterns(patterns, options);
    populateAffineTrivialLoopPatterns(patterns, options);
    populateAffineLoopBoundPatterns(patterns, options);
  }
  if (context->getLoadedDialect("arith"))
    populateArithRangePatterns(patterns, options);
  if (context->getLoadedDialect("scf"))
    populateSCFTrivialLoopPatterns(patterns, options);
}

namespace {
class AffectedOps final : public RewriterBase::ForwardingListener {
public:
  using ForwardingListener::ForwardingListener;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    if (!previous.isSet())
      ops.push(op, 0);
  }
  void notifyOperationModified(Operation *op) override { ops.push(op, 0); }
  void notifyOperationErased(Operation *op) override {
    ForwardingListener::notifyOperationErased(op);
    for (Value operand : op->getOperands())
      if (Operation *producer = operand ? operand.getDefiningOp() : nullptr)
        ops.push(producer, 0);
    ops.remove(op);
  }

  Worklist ops;
};
} // namespace

bool sweepRanges(Operation *root, RangeOptions options, PopulateFn populate,
                 SmallVectorImpl<Operation *> *affected) {
  RangeProver prover(options);
  options.prover = &prover;
  RewritePatternSet list(root->getContext());
  populate(list, options);
  FrozenRewritePatternSet patterns(std::move(list));
  SmallVector<Operation *> ops;
  forEachOp(root->getRegions(), [&](Operation *op) {
    if (patterns.getOpSpecificNativePatterns().contains(op->getName()))
      ops.push_back(op);
  });
  // The driver starts at the end of its list.
  std::reverse(ops.begin(), ops.end());

  AffectedOps recorder(prover.getListener());
  DriverConfig config;
  config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .enableFolding(false)
      .setListener(affected ? &recorder : prover.getListener());
  config.eraseDeadOps = false;
  bool changed = false;
  (void)ext::applyOpPatternsAndFold(ops, patterns, config, &changed);
  if (affected)
    llvm::append_range(*affected,
                       llvm::reverse(llvm::to_vector(recorder.ops.getOps())));
  return changed;
}

} // namespace mlir::ext::detail
