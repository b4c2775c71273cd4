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
#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Rewrite/internal/Units.h"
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

class RangeSweep::AffectedOps final : public RewriterBase::ForwardingListener {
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

SmallVector<Operation *> splitIntoParts(Operation *root) {
  SmallVector<Operation *> parts;
  bool holdsOnlySymbols =
      root->hasTrait<OpTrait::SymbolTable>() &&
      walkOps(root->getRegions(), [&](Operation *op) {
        if (!isUnit(op))
          return WalkResult(success(op->getNumOperands() == 0 &&
                                    op->getNumResults() == 0 &&
                                    (op->getNumRegions() == 0 ||
                                     op->hasTrait<OpTrait::SymbolTable>())));
        parts.push_back(op);
        return WalkResult::skip();
      });
  return holdsOnlySymbols ? parts : SmallVector<Operation *>{root};
}

RangeSweep::RangeSweep(MLIRContext *context, RangeOptions options,
                       PopulateFn populate)
    : prover(options),
      recorder(std::make_unique<AffectedOps>(prover.getListener())) {
  options.prover = &prover;
  RewritePatternSet list(context);
  populate(list, options);
  patterns = std::move(list);

  DriverConfig config;
  config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .enableFolding(false)
      .setListener(recorder.get());
  config.eraseDeadOps = false;
  driver.emplace(context, patterns, config);
}

RangeSweep::~RangeSweep() = default;

bool RangeSweep::run(Operation *root, SmallVectorImpl<Operation *> *affected) {
  SmallVector<Operation *> ops;
  forEachOp(root->getRegions(), [&](Operation *op) {
    if (patterns.getOpSpecificNativePatterns().contains(op->getName()))
      ops.push_back(op);
  });
  // The driver starts at the end of its list.
  std::reverse(ops.begin(), ops.end());

  bool changed = false;
  (void)driver->applyToOps(ops, &changed);
  if (affected)
    llvm::append_range(*affected, llvm::reverse(recorder->ops.getOps()));
  recorder->ops.clear();
  Prover::of(prover).forgetIR();
  return changed;
}

} // namespace mlir::ext::detail
