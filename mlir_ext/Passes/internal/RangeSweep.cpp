//===- RangeSweep.cpp - Range patterns with one prover --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/RangeSweep.h"

#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Support/BothListeners.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Support/Worklist.h"

namespace mlir::ext::detail {

class RangeSweep::AffectedOps final : public BothListeners {
public:
  using BothListeners::BothListeners;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    BothListeners::notifyOperationInserted(op, previous);
    if (isRecording && !previous.isSet())
      ops.push(op);
  }
  void notifyOperationModified(Operation *op) override {
    BothListeners::notifyOperationModified(op);
    if (isRecording)
      ops.push(op);
  }
  void notifyOperationErased(Operation *op) override {
    BothListeners::notifyOperationErased(op);
    if (!isRecording)
      return;
    for (Value operand : op->getOperands())
      if (Operation *producer = operand ? operand.getDefiningOp() : nullptr)
        ops.push(producer);
    ops.remove(op);
  }

  bool isRecording = false;
  Worklist ops;
};

template <typename... Ops>
static void addCanonicalizationPatterns(RewritePatternSet &patterns) {
  (Ops::getCanonicalizationPatterns(patterns, patterns.getContext()), ...);
}

RangeSweep::RangeSweep(MLIRContext *context, RangeOptions options,
                       ArrayRef<PopulateRangePatternsFn> populateFns,
                       Extras extras, const DriverConfig &base,
                       const std::function<bool(const Pattern &)> &usesPattern)
    : prover(options), recorder(std::make_unique<AffectedOps>(
                           base.greedy.getListener(), *prover.getListener())) {
  using namespace affine;
  options.prover = &prover;
  RewritePatternSet list(context);
  for (PopulateRangePatternsFn populate : populateFns)
    populate(list, options);
  bool canonicalizes = extras == Extras::AffineCanonicalization;
  if (canonicalizes)
    addCanonicalizationPatterns<AffineApplyOp, AffineForOp, AffineIfOp,
                                AffineLoadOp, AffineStoreOp, AffineMinOp,
                                AffineMaxOp, AffineVectorLoadOp,
                                AffineVectorStoreOp, AffinePrefetchOp>(list);
  if (usesPattern)
    llvm::erase_if(list.getNativePatterns(),
                   [&](auto &pattern) { return !usesPattern(*pattern); });
  patterns = std::move(list);

  DriverConfig config;
  config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .enableFolding(canonicalizes)
      .setListener(recorder.get());
  config.eraseDeadOps = canonicalizes;
  config.filter = base.filter;
  config.checkPatterns = base.checkPatterns;
  config.profile = base.profile;
  driver.emplace(context, patterns, config);
}

RangeSweep::~RangeSweep() = default;

StepProgress RangeSweep::runOn(SmallVector<Operation *> ops,
                               SmallVectorImpl<Operation *> *affected) {
  // The driver starts at the end of its list.
  std::reverse(ops.begin(), ops.end());
  recorder->isRecording = affected;
  bool changed = false;
  LogicalResult converged = driver->applyToOps(ops, &changed);
  if (affected)
    llvm::append_range(*affected, llvm::reverse(recorder->ops.getOps()));
  recorder->ops.clear();
  // It will not hear of the edits before the next run.
  prover.clear();
  return getProgress(converged, changed);
}

StepProgress RangeSweep::runIn(Operation *root,
                               SmallVectorImpl<Operation *> *affected) {
  bool takesAnyOp = !patterns.getMatchAnyOpNativePatterns().empty();
  SmallVector<Operation *> ops;
  forEachOp(root->getRegions(), [&](Operation *op) {
    if (takesAnyOp ||
        patterns.getOpSpecificNativePatterns().contains(op->getName()))
      ops.push_back(op);
  });
  return runOn(std::move(ops), affected);
}

void repairAfterPartialRun(Operation *root) {
  if (!root->getContext()->getLoadedDialect<affine::AffineDialect>())
    return;
  IRRewriter rewriter(root->getContext());
  repairAffineOps(rewriter, root);
}

} // namespace mlir::ext::detail
