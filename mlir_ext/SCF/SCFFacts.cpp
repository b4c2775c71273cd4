//===- SCFFacts.cpp - Facts from SCF loops and guards ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/SCFFacts.h"

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/SCF/internal/Loops.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::ext {
using namespace detail;

/// Whether the loop behaves as a signed one. An unsigned loop does if it ends
/// below the sign bit: if it runs at all, it then starts below it too.
static bool readsAsSigned(Operation *op, RangeFacts &facts) {
  auto loop = dyn_cast<scf::ForOp>(op);
  if (!loop || !comparesUnsigned(loop))
    return true;
  Prover &prover = Prover::of(facts);
  return prover.proveNonNegative(loop, facts.get(loop.getUpperBound())) &&
         prover.proveNonNegative(loop, facts.get(loop.getStep()));
}

template <typename LoopOp>
static void addLoopSources(DialectRegistry &registry) {
  addValueRangeSource<LoopOp>(
      registry, [](LoopOp loop, Value value, ValueFacts &facts) {
        auto argument = dyn_cast<BlockArgument>(value);
        SmallVector<SCFAxis, 1> axes = getAxes(loop);
        if (!argument || argument.getArgNumber() >= axes.size() ||
            !readsAsSigned(loop, facts))
          return;
        axes[argument.getArgNumber()].evaluate(facts).describeInductionVariable(
            facts);
        if constexpr (std::is_same_v<LoopOp, scf::ForOp>)
          if (comparesUnsigned(loop))
            facts.addLowerBound(0);
      });
  addGuardRangeSource<LoopOp>(registry,
                              [](LoopOp loop, Region &, GuardFacts &facts) {
                                if (readsAsSigned(loop, facts))
                                  for (const SCFAxis &axis : getAxes(loop))
                                    axis.evaluate(facts).describeBody(facts);
                              });
}

void registerSCFRangeFacts(DialectRegistry &registry) {
  addLoopSources<scf::ForOp>(registry);
  addLoopSources<scf::ParallelOp>(registry);
  addLoopSources<scf::ForallOp>(registry);
  addGuardRangeSource<scf::IfOp>(registry, [](scf::IfOp op, Region &region,
                                              GuardFacts &facts) {
    facts.assumeCondition(op.getCondition(), &region == &op.getThenRegion());
  });
  // What a branch computes is known only if it ran; constants always are.
  addValueRangeSource<scf::IfOp>(registry, [](scf::IfOp op, Value value,
                                              ValueFacts &facts) {
    SmallVector<Quantity, 2> yielded;
    for (scf::YieldOp yield : {op.thenYield(), op.elseYield()}) {
      Value operand = yield.getOperand(cast<OpResult>(value).getResultNumber());
      if (operand.getParentBlock() == yield->getBlock() &&
          !getConstantIntValue(operand))
        return;
      yielded.push_back(facts.get(operand));
    }
    facts.addLowerBound(facts.min(yielded));
    facts.addUpperBound(facts.max(yielded));
  });
}

std::optional<std::pair<AffineExpr, AffineExpr>>
getSCFMinMaxExpr(Value value, SmallVectorImpl<Value> &dims,
                 SmallVectorImpl<Value> &symbols,
                 function_ref<bool(Operation *)> loopFilter) {
  Operation *loop = nullptr;
  SCFAxis axis;
  if (scf::ForOp forOp = scf::getForInductionVarOwner(value)) {
    if (comparesUnsigned(forOp) || !value.getType().isIndex())
      return std::nullopt;
    loop = forOp;
    axis = getAxes(forOp).front();
  } else if (auto parallel = scf::getParallelForInductionVarOwner(value)) {
    loop = parallel;
    axis = getAxes(parallel)[cast<BlockArgument>(value).getArgNumber()];
  }
  if (!loop || (loopFilter && !loopFilter(loop)))
    return std::nullopt;

  MLIRContext *context = value.getContext();
  auto add = [&](OpFoldResult operand, bool isSymbol) {
    std::optional<int64_t> constant = getConstantIntValue(operand);
    if (constant && !isHuge(*constant) && (!isSymbol || *constant > 0))
      return getAffineConstantExpr(*constant, context);
    (isSymbol ? symbols : dims).push_back(cast<Value>(operand));
    return isSymbol ? getAffineSymbolExpr(symbols.size() - 1, context)
                    : getAffineDimExpr(dims.size() - 1, context);
  };
  AffineExpr lower = add(axis.lower, /*isSymbol=*/false);
  AffineExpr upper = add(axis.upper, /*isSymbol=*/false);
  AffineExpr step = add(axis.step, /*isSymbol=*/true);
  return std::pair(lower, lower + (upper - 1 - lower).floorDiv(step) * step);
}

AffineMinSCFCanonicalizationPattern::AffineMinSCFCanonicalizationPattern(
    MLIRContext *context, PatternBenefit benefit)
    : AffineMinRangeCanonicalizationPattern(
          context,
          [](Value value, SmallVectorImpl<Value> &dims,
             SmallVectorImpl<Value> &symbols) {
            return ext::getSCFMinMaxExpr(value, dims, symbols);
          },
          benefit) {}

} // namespace mlir::ext
