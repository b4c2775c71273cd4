//===- ControlFlowRangePatterns.cpp - Checks that hold --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/ControlFlow/ControlFlowRangePatterns.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Arith/Conditions.h"
#include "mlir_ext/Range/Explainer.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::ext {
using namespace detail;

/// A question at an assertion uses only those before it, so two never prove
/// each other away.
///
///   cf.assert %c, "..."  ->  nothing    if c holds here
static LogicalResult eraseCheck(cf::AssertOp op, PatternRewriter &rewriter,
                                RangeProver &prover, const RangeOptions &) {
  if (!prover.refuteOutcomes(op, {{op.getArg(), false}}))
    return rewriter.notifyMatchFailure(op, "it may fail");
  rewriter.eraseOp(op);
  return success();
}

void populateControlFlowRangePatterns(RewritePatternSet &patterns,
                                      const RangeOptions &options) {
  addRangePattern<cf::AssertOp>(patterns, options, "EraseAssertByRange",
                                eraseCheck);
  addRangePatterns<decideFirstOperand, cf::CondBranchOp>(patterns, options,
                                                         "DecideBranchByRange");
}

void registerControlFlowRangePatterns(DialectRegistry &registry) {
  registerRangePatterns(registry, cf::ControlFlowDialect::getDialectNamespace(),
                        populateControlFlowRangePatterns);
}

/// Of the comparisons that `condition` is a conjunction of.
static Obligations collectObligations(RangeProver &prover, Value condition) {
  constexpr size_t maxOps = 64;
  Obligations obligations;
  for (Operation *op : findConjoinedComparisons(condition, maxOps))
    obligations.append(getObligations(prover, getPredicate(op),
                                      op->getOperand(0), op->getOperand(1))
                           .value_or(Obligations()));
  return obligations;
}

void explainRemainingChecks(Operation *root, const RangeOptions &options) {
  RangeProver prover(options);
  Explainer explainer(root, prover);
  forEachOp(root, [&](Operation *op) {
    auto check = dyn_cast<cf::AssertOp>(op);
    if (!check)
      return;
    std::string gap =
        explainer.explain(op, collectObligations(prover, check.getArg()));
    emitRemark(op->getLoc())
        << "cf.assert stays: "
        << (gap.empty() ? "nothing that is known here implies its condition"
                        : gap);
  });
}

} // namespace mlir::ext
