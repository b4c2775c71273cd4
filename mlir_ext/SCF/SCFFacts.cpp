//===- SCFFacts.cpp - Facts from SCF loops and guards ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/SCFFacts.h"

#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ShapeFlow.h"
#include "mlir_ext/SCF/internal/WhileFacts.h"
#include "mlir_ext/Support/IndexWidth.h"

namespace mlir::ext {
using namespace detail;

/// Describes a result of `op`, by what `describe` gives for a yielded value.
static void describeBranches(scf::IfOp op, Value result, ValueFacts &facts,
                             function_ref<Quantity(Value)> describe) {
  unsigned position = cast<OpResult>(result).getResultNumber();
  Quantity ifTrue = describe(op.thenYield().getOperand(position));
  facts.setChoice(op.getCondition(), ifTrue,
                  describe(op.elseYield().getOperand(position)));
}

static void describeCarriedSize(scf::ForOp loop, Value value, int64_t dimension,
                                ValueFacts &facts) {
  auto result = dyn_cast<OpResult>(value);
  unsigned position = result ? result.getResultNumber()
                             : cast<BlockArgument>(value).getArgNumber() - 1;
  if (keepsShape(loop, position))
    facts.setValue(facts.getSize(loop.getInitArgs()[position], dimension));
}

static void describeSharedSize(scf::ForallOp loop, Value value,
                               int64_t dimension, ValueFacts &facts) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    facts.setValue(
        facts.getSize(loop.getTiedOpOperand(argument)->get(), dimension));
}

static void describeCase(scf::IndexSwitchOp op, Region &region,
                         GuardFacts &facts) {
  constexpr size_t maxExcluded = 16;
  // A case that a narrow index cannot hold would be truncated.
  unsigned width = facts.getWidth(op.getArg());
  if (width == 0 || !llvm::all_of(op.getCases(), [&](int64_t value) {
        return llvm::isIntN(width, value);
      }))
    return;
  Quantity chosen = facts.get(op.getArg());
  if (&region != &op.getDefaultRegion())
    return facts.assumeEqual(
        chosen, op.getCases()[&region - op.getCaseRegions().data()]);
  for (int64_t value : op.getCases().take_front(maxExcluded))
    facts.assumeUnequal(chosen, value);
}

static void describeCaseResult(scf::IndexSwitchOp op, Value result,
                               ValueFacts &facts) {
  constexpr size_t maxOptions = 16;
  unsigned position = cast<OpResult>(result).getResultNumber();
  if (op->getNumRegions() <= maxOptions)
    facts.setOneOf(llvm::map_to_vector(op->getRegions(), [&](Region &region) {
      return facts.get(region.front().back().getOperand(position));
    }));
}

void registerSCFRangeFacts(DialectRegistry &registry) {
  addWhileSources(registry);
  addCounterSource<scf::ForOp, getAxis>(registry);
  addGuardRangeSource<scf::IndexSwitchOp>(registry, describeCase);
  addValueRangeSource<scf::IndexSwitchOp>(registry, describeCaseResult);
  addLoopSources<scf::ForOp, getAxes>(registry);
  addLoopSources<scf::ParallelOp, getAxes>(registry);
  addLoopSources<scf::ForallOp, getAxes>(registry);
  addSizeRangeSource<scf::ForOp>(registry, describeCarriedSize);
  addSizeRangeSource<scf::ForallOp>(registry, describeSharedSize);
  addGuardRangeSource<scf::IfOp>(registry, [](scf::IfOp op, Region &region,
                                              GuardFacts &facts) {
    facts.assumeCondition(op.getCondition(), &region == &op.getThenRegion());
  });
  addValueRangeSource<scf::IfOp>(
      registry, [](scf::IfOp op, Value result, ValueFacts &facts) {
        describeBranches(op, result, facts,
                         [&](Value yielded) { return facts.get(yielded); });
      });
  addSizeRangeSource<scf::IfOp>(
      registry,
      [](scf::IfOp op, Value result, int64_t dimension, ValueFacts &facts) {
        describeBranches(op, result, facts, [&](Value yielded) {
          return facts.getSize(yielded, dimension);
        });
      });
}

std::optional<std::pair<AffineExpr, AffineExpr>>
getSCFMinMaxExpr(Value value, SmallVectorImpl<Value> &dims,
                 SmallVectorImpl<Value> &symbols,
                 function_ref<bool(Operation *)> loopFilter) {
  auto variable = dyn_cast<BlockArgument>(value);
  Operation *loop = variable ? variable.getOwner()->getParentOp() : nullptr;
  if (!isa_and_present<scf::ForOp, scf::ParallelOp>(loop) ||
      !value.getType().isIndex())
    return std::nullopt;
  std::optional<LoopAxis> axis = findAxis(variable);
  if (!axis || axis->isUnsigned || (loopFilter && !loopFilter(loop)))
    return std::nullopt;

  MLIRContext *context = value.getContext();
  auto add = [&](Value operand, bool isSymbol) {
    std::optional<int64_t> constant = getIndexConstant(operand);
    if (constant && !isHuge(*constant) && (!isSymbol || *constant > 0))
      return getAffineConstantExpr(*constant, context);
    (isSymbol ? symbols : dims).push_back(operand);
    return isSymbol ? getAffineSymbolExpr(symbols.size() - 1, context)
                    : getAffineDimExpr(dims.size() - 1, context);
  };
  AffineExpr lower = add(axis->lower.getSoleOperand(), /*isSymbol=*/false);
  AffineExpr upper = add(axis->upper.getSoleOperand(), /*isSymbol=*/false);
  AffineExpr step = add(axis->dynamicStep, /*isSymbol=*/true);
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
