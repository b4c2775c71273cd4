//===- Threshold.cpp - Where in a loop a claim changes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/Threshold.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/AffineUtils/Roles.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/Support/Effects.h"
#include "mlir_ext/Support/IndexWidth.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

namespace mlir::ext::detail {

void InvariantSum::add(Measure measure, Wide scale) {
  auto *known = llvm::find_if(
      terms, [&](const auto &term) { return term.first == measure; });
  if (known == terms.end()) {
    terms.emplace_back(measure, scale);
    return;
  }
  known->second += scale;
  if (known->second == 0)
    terms.erase(known);
}

bool isTransparent(Operation *op) {
  return isa<affine::AffineApplyOp, vector::BroadcastOp>(op) ||
         llvm::is_contained({IntegerOp::Add, IntegerOp::Sub, IntegerOp::Mul,
                             IntegerOp::CastSigned},
                            classify(op));
}

namespace {
/// Guesses the terms of a value from its ops. It ignores constants and
/// wrapping, as the prover then supplies the one and rules out the other.
class Tracer {
public:
  Tracer(RangeQueries &prover, Operation *loop, const LoopAxis &axis,
         const Winners &winners)
      : prover(prover), loop(loop), axis(axis), winners(winners) {}

  bool add(Measure measure, Wide scale);
  bool add(const Obligation &obligation, Wide scale);

  Wide variableScale = 0;
  InvariantSum sum;
  SmallVector<Operation *, 1> innerLoops;
  /// What the sum gains by taking each decided clamp for its winner.
  Quantity gain;

private:
  bool isOutside(Value value) const {
    return !loop->isAncestor(value.getParentRegion()->getParentOp());
  }
  bool addTerm(Measure measure, Wide scale);
  bool add(const AppliedMap &applied, Wide scale);
  bool addValue(Value value, Wide scale);
  bool addVScale(Wide scale);
  bool addSize(Value shaped, int64_t dimension, Wide scale);

  RangeQueries &prover;
  Operation *loop;
  const LoopAxis &axis;
  const Winners &winners;
  int stepsLeft = 64;
};
} // namespace

bool Tracer::add(Measure measure, Wide scale) {
  if (--stepsLeft < 0 || isHuge(scale))
    return false;
  if (measure.isVScale)
    return addVScale(scale);
  if (!measure.value || scale == 0)
    return true;
  return measure.dimension ? addSize(measure.value, *measure.dimension, scale)
                           : addValue(measure.value, scale);
}

bool Tracer::add(const Obligation &obligation, Wide scale) {
  AffineSum parts(obligation.expr);
  return !parts.hasOverflowed &&
         llvm::all_of(parts.terms, [&](const AffineSum::Term &term) {
           return !isa<AffineBinaryOpExpr>(term.expr) &&
                  add(obligation.inputs[getOperandPosition(term.expr,
                                                           obligation.numDims)],
                      multiplySaturating(scale, term.coefficient));
         });
}

bool Tracer::add(const AppliedMap &applied, Wide scale) {
  return applied.map.getNumResults() == 1 &&
         add(Obligation{{},
                        applied.map.getResult(0),
                        applied.map.getNumDims(),
                        llvm::map_to_vector<2>(
                            applied.operands,
                            [](Value operand) { return Measure{operand}; })},
             scale);
}

/// The last op that the first iteration of `loop` is sure to start.
static Operation *findLastCertainOp(Operation *loop) {
  Block &body = loop->getRegion(0).front();
  return &*llvm::find_if(body.without_terminator(),
                         [](Operation &op) { return mayStopTheRun(&op); });
}

/// The cut will depend on the term even if the op that needs it never runs.
bool Tracer::addTerm(Measure measure, Wide scale) {
  if (!isNeverPoison(measure.value, loop)) {
    if (!isNeverPoison(measure.value, findLastCertainOp(loop)))
      return false;
    sum.validIfRun.push_back(measure);
  }
  sum.add(measure, scale);
  return true;
}

bool Tracer::addValue(Value value, Wide scale) {
  if (value == axis.variable) {
    variableScale += scale;
    return true;
  }
  Operation *op = value.getDefiningOp();
  if (matchPattern(value, m_Constant()) || isa_and_present<vector::StepOp>(op))
    return true;
  if (value.getType().isSignlessIntOrIndex() && isOutside(value) &&
      addTerm({value}, scale))
    return true;

  if (std::optional<LoopAxis> inner = findAxis(value);
      inner && !isOutside(value)) {
    if (value.getParentRegion()->getParentOp() == loop)
      return false;
    innerLoops.push_back(value.getParentRegion()->getParentOp());
    return add(inner->lower, scale);
  }

  if (auto decided = winners.find(op); decided != winners.end()) {
    AppliedMap winner = getClamps(op).front().candidates;
    winner.map = winner.map.getSubMap(decided->second);
    gain = gain + (prover.get(winner.map, winner.operands).front() -
                   prover.get(value)) *
                      static_cast<int64_t>(scale);
    return add(winner, scale);
  }

  if (auto size = dyn_cast_if_present<ShapedDimOpInterface>(op)) {
    std::optional<int64_t> dimension = getConstantIntValue(size.getDimension());
    return dimension && add({size.getShapedValue(), dimension}, scale);
  }
  if (!op || !isTransparent(op))
    return false;
  if (isa<affine::AffineApplyOp>(op))
    return add(getAppliedMap(op), scale);
  if (op->getNumOperands() == 1)
    return add({op->getOperand(0)}, scale);
  if (IntegerOp kind = classify(op); kind != IntegerOp::Mul)
    return add({op->getOperand(0)}, scale) &&
           add({op->getOperand(1)}, kind == IntegerOp::Add ? scale : -scale);
  for (unsigned side : {0, 1})
    if (std::optional<APInt> factor = getIntegerConstant(op->getOperand(side));
        factor && factor->getBitWidth() <= 64)
      return add({op->getOperand(1 - side)},
                 multiplySaturating(scale, factor->getSExtValue()));
  return false;
}

/// A loop over scalable vectors has `vscale` at hand, in its step.
bool Tracer::addVScale(Wide scale) {
  Operation *step =
      axis.dynamicStep ? axis.dynamicStep.getDefiningOp() : nullptr;
  if (!step)
    return false;
  for (Value value :
       llvm::concat<Value>(step->getOperands(), step->getResults()))
    if (value.getDefiningOp<vector::VectorScaleOp>()) {
      sum.add({value}, scale);
      return true;
    }
  return false;
}

bool Tracer::addSize(Value shaped, int64_t dimension, Wide scale) {
  auto type = dyn_cast<ShapedType>(shaped.getType());
  if (!isa_and_present<MemRefType, RankedTensorType>(type) || dimension < 0 ||
      dimension >= type.getRank())
    return false;
  if (!type.isDynamicDim(dimension))
    return true;
  Operation *op = shaped.getDefiningOp();
  if (auto update = dyn_cast_if_present<DestinationStyleOpInterface>(op);
      update && op->getNumResults() == update.getNumDpsInits() &&
      !isOutside(shaped))
    return add(
        {update.getTiedOpOperand(cast<OpResult>(shaped))->get(), dimension},
        scale);
  if (isOutside(shaped))
    return addTerm({shaped, dimension}, scale);
  if (auto slice = dyn_cast_if_present<OffsetSizeAndStrideOpInterface>(op))
    return slice.getSizes().size() == type.getNumDynamicDims() &&
           add({slice.getSizes()[type.getDynamicDimIndex(dimension)]}, scale);
  auto carrier = op ? nullptr
                    : dyn_cast<LoopLikeOpInterface>(
                          shaped.getParentRegion()->getParentOp());
  OpOperand *init =
      carrier ? carrier.getTiedLoopInit(cast<BlockArgument>(shaped)) : nullptr;
  return init && add({init->get(), dimension}, scale);
}

/// The bounds of an `affine.for` take only dimensions and symbols.
static bool isAffineOperand(Measure measure) {
  if (measure.dimension)
    return affine::isTopLevelValue(measure.value);
  return measure.value.getType().isIndex() &&
         getRole(measure.value) <= Role::Dimension;
}

/// The sum of the terms, without the constant, if they can be added up in the
/// variable's type in a way that the prover can follow.
static std::optional<Quantity> addUp(RangeQueries &prover, Operation *loop,
                                     unsigned width, const InvariantSum &sum) {
  Quantity total;
  for (auto [measure, scale] : sum.terms) {
    if (!fitsIndex(scale, width))
      return std::nullopt;
    Quantity part = measure.get(prover) * static_cast<int64_t>(scale);
    total = total + part;
    if (!prover.proveFits(loop, measure.get(prover), width) ||
        !prover.proveFits(loop, scale < 0 ? -part : part, width) ||
        !prover.proveFits(loop, total, width))
      return std::nullopt;
  }
  return total;
}

/// Whether `lb + (dividend floordiv divisor - lb) floordiv step * step` stays
/// within an index at each step, as it will be plain machine arithmetic.
static bool fitsAsAffineCut(RangeQueries &prover, Operation *loop,
                            const LoopAxis &axis, const Quantity &dividend,
                            int64_t divisor) {
  auto fits = [&](const Quantity &quantity) {
    return prover.proveFits(loop, quantity, prover.getWidth(axis.variable));
  };
  if (!fits(dividend))
    return false;
  if (axis.step == 1)
    return true;
  Quantity lower = prover.get(axis.lower.map, axis.lower.operands).front();
  Quantity offset = prover.floorDiv(dividend, divisor) - lower;
  Quantity rounded = prover.floorDiv(offset, axis.step) * axis.step;
  return fits(offset) && fits(rounded) && fits(lower + rounded);
}

/// Whether ops before `loop` that compute with its bounds and with `sum` give
/// an affine symbol.
static bool givesSymbol(Operation *loop, const LoopAxis &axis,
                        const InvariantSum &sum) {
  return loop->getParentOp()->hasTrait<OpTrait::AffineScope>() ||
         (sum.validIfRun.empty() && axis.lower.hasOnlySymbols() &&
          axis.upper.hasOnlySymbols() &&
          llvm::all_of(llvm::make_first_range(sum.terms), [](Measure measure) {
            return measure.dimension ? affine::isTopLevelValue(measure.value)
                                     : getRole(measure.value) == Role::Symbol;
          }));
}

Quantity getSlackInMainPart(RangeQueries &prover, Operation *loop,
                            const LoopAxis &axis, const Obligation &obligation,
                            const Winners &winners) {
  Tracer tracer(prover, loop, axis, winners);
  if (obligation.expr && !winners.empty())
    tracer.add(obligation, 1);
  return obligation.slack + tracer.gain;
}

std::optional<Threshold> findThreshold(RangeQueries &prover, Operation *loop,
                                       const LoopAxis &axis, Operation *at,
                                       const Obligation &obligation,
                                       const Winners &winners) {
  Tracer tracer(prover, loop, axis, winners);
  if (!obligation.expr || !tracer.add(obligation, 1) ||
      tracer.variableScale == 0 ||
      !fitsIndex(tracer.variableScale, prover.getWidth(axis.variable)))
    return std::nullopt;
  auto scale = static_cast<int64_t>(tracer.variableScale);
  Quantity rest;
  for (auto [measure, coefficient] : tracer.sum.terms)
    rest = rest + measure.get(prover) * static_cast<int64_t>(coefficient);
  std::optional<int64_t> step =
      axis.dynamicStep ? prover.get(axis.dynamicStep).getConstantValue()
                       : axis.step;
  Quantity untraced =
      obligation.slack + tracer.gain - rest - prover.get(axis.variable) * scale;
  std::optional<int64_t> constant;
  if (tracer.innerLoops.empty()) {
    constant = prover.getConstant(at, untraced);
  } else if (auto [low, high] = prover.getInterval(at, untraced);
             low && high &&
             Wide{*high} - *low <=
                 multiplySaturating(Wide{kBorderIterations} * std::abs(scale),
                                    step.value_or(1))) {
    constant = low;
  }
  if (!constant)
    return std::nullopt;
  rest = rest + *constant;

  // `scale * i + rest >= 0` starts to hold at ceil(-rest / scale), or stops
  // after floor(rest / -scale).
  bool holdsAbove = scale > 0;
  int64_t divisor = std::abs(scale);
  int sign = holdsAbove ? -1 : 1;
  int64_t rounding = holdsAbove ? divisor - 1 : divisor;
  for (auto &term : tracer.sum.terms)
    term.second *= sign;
  if (!step && !tracer.add({axis.dynamicStep}, divisor))
    return std::nullopt;
  InvariantSum dividend = std::move(tracer.sum);
  dividend.constant = Wide{*constant} * sign + rounding +
                      (Wide{step.value_or(0)} - 1) * divisor;
  // A sum that starts with a positive term needs no negation.
  auto *positive = llvm::find_if(
      dividend.terms, [](const auto &term) { return term.second > 0; });
  if (positive != dividend.terms.end())
    std::swap(*positive, dividend.terms.front());
  if (!dividend.validIfRun.empty()) {
    if (!isa<scf::ForOp, affine::AffineForOp>(loop))
      return std::nullopt;
    if (getRange(prover, axis).alwaysRuns(prover, loop))
      dividend.validIfRun.clear();
  }
  unsigned width = prover.getWidth(axis.variable);
  std::optional<Quantity> total = addUp(prover, loop, width, dividend);
  if (!total || !fitsIndex(dividend.constant, width))
    return std::nullopt;
  bool needsAffineBound = isa<affine::AffineForOp>(loop);
  bool isAffine =
      needsAffineBound && dividend.validIfRun.empty() &&
      llvm::all_of(llvm::make_first_range(dividend.terms), isAffineOperand) &&
      fitsAsAffineCut(prover, loop, axis,
                      *total + static_cast<int64_t>(dividend.constant),
                      divisor);
  if (needsAffineBound && !isAffine && !givesSymbol(loop, axis, dividend))
    return std::nullopt;
  return Threshold{holdsAbove,
                   prover.floorDiv(rest * sign + rounding, divisor),
                   std::move(dividend),
                   divisor,
                   std::move(tracer.innerLoops),
                   isAffine};
}

} // namespace mlir::ext::detail
