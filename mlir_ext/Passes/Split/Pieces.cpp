//===- Pieces.cpp - Cuts a loop into pieces -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/Pieces.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ParallelLoops.h"
#include "mlir_ext/Support/Compatibility.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {
using affine::AffineForOp;

static Value buildMeasure(OpBuilder &builder, Location location,
                          Measure measure) {
  if (!measure.dimension)
    return measure.value;
  if (isa<MemRefType>(measure.value.getType()))
    return memref::DimOp::create(builder, location, measure.value,
                                 *measure.dimension);
  return tensor::DimOp::create(builder, location, measure.value,
                               *measure.dimension);
}

namespace {
/// Computes the cuts of a loop from `lower` to `upper`. No step of that can
/// overflow, so it is safe for a loop that is empty or near the limits of its
/// type.
class CutBuilder {
public:
  CutBuilder(OpBuilder &builder, RangeProver &prover, Operation *loop,
             Value lower, Value upper, Value stepValue, const Plan &plan);

  /// The first iteration that is past the last, or else the first, of
  /// `thresholds`.
  Value buildCut(ArrayRef<Threshold> thresholds, bool isLast);
  /// The upper bound of a piece that ends at `cut`.
  Value buildEnd(Value cut);

  Value buildExtremum(Value lhs, Value rhs, bool isMax);

private:
  template <typename OpT>
  Value build(Value lhs, Value rhs) {
    return OpT::create(builder, loop->getLoc(), lhs, rhs);
  }
  Value buildConstant(Wide number) {
    return arith::ConstantOp::create(
        builder, loop->getLoc(),
        builder.getIntegerAttr(type, static_cast<int64_t>(number)));
  }
  Value buildIfRun(Measure measure);
  Value buildTerm(const InvariantSum &sum, Measure measure, Wide scale);
  Value buildThreshold(const Threshold &threshold);

  OpBuilder &builder;
  RangeProver &prover;
  Operation *loop;
  Value lower, upper, stepValue;
  Type type;
  unsigned width;
  std::optional<int64_t> step;
  /// Upstream's padding has to see that a last tile is no larger than the step,
  /// and follows only affine ops that far. Code without those gets none.
  bool usesAffineOps;
};
} // namespace

CutBuilder::CutBuilder(OpBuilder &builder, RangeProver &prover, Operation *loop,
                       Value lower, Value upper, Value stepValue,
                       const Plan &plan)
    : builder(builder), prover(prover), loop(loop), lower(lower), upper(upper),
      stepValue(stepValue), type(stepValue.getType()),
      width(prover.getWidth(stepValue)),
      step(prover.get(stepValue).getConstantValue()),
      usesAffineOps(
          type.isIndex() && step &&
          prover.proveNonNegative(loop, prover.get(lower)) &&
          llvm::any_of(
              plan.decided,
              llvm::IsaPred<affine::AffineMinOp, affine::AffineMaxOp>)) {}

Value CutBuilder::buildExtremum(Value lhs, Value rhs, bool isMax) {
  if (usesAffineOps)
    return detail::buildExtremum(
        builder, loop->getLoc(),
        {builder.getMultiDimIdentityMap(2), {lhs, rhs}}, isMax);
  return isMax ? build<arith::MaxSIOp>(lhs, rhs)
               : build<arith::MinSIOp>(lhs, rhs);
}

/// `measure` if the loop runs, and otherwise 0. Any cut will do for an empty
/// loop.
Value CutBuilder::buildIfRun(Measure measure) {
  Location location = loop->getLoc();
  Value runs = arith::CmpIOp::create(builder, location,
                                     arith::CmpIPredicate::slt, lower, upper);
  Value zero = arith::ConstantOp::create(
      builder, location,
      builder.getZeroAttr(measure.dimension ? builder.getIndexType()
                                            : measure.value.getType()));
  if (!measure.dimension)
    return arith::SelectOp::create(builder, location, runs, measure.value,
                                   zero);
  auto read = [&](OpBuilder &inside, Location) {
    scf::YieldOp::create(inside, location,
                         buildMeasure(inside, location, measure));
  };
  auto skip = [&](OpBuilder &inside, Location) {
    scf::YieldOp::create(inside, location, zero);
  };
  return scf::IfOp::create(builder, location, runs, read, skip).getResult(0);
}

Value CutBuilder::buildTerm(const InvariantSum &sum, Measure measure,
                            Wide scale) {
  Location location = loop->getLoc();
  Value value = llvm::is_contained(sum.validIfRun, measure)
                    ? buildIfRun(measure)
                    : buildMeasure(builder, location, measure);
  if (Type own = value.getType(); own != type) {
    if (own.isIndex() || type.isIndex())
      value = arith::IndexCastOp::create(builder, location, type, value);
    else if (own.getIntOrFloatBitWidth() < width)
      value = arith::ExtSIOp::create(builder, location, type, value);
    else
      value = arith::TruncIOp::create(builder, location, type, value);
  }
  return scale == 1 ? value : build<arith::MulIOp>(value, buildConstant(scale));
}

Value CutBuilder::buildThreshold(const Threshold &threshold) {
  const InvariantSum &dividend = threshold.dividend;
  const auto &[terms, constant, validIfRun] = dividend;
  if (terms.empty())
    return buildConstant(divideFloor(constant, threshold.divisor));
  Value sum = buildTerm(dividend, terms.front().first, terms.front().second);
  for (auto [measure, scale] : llvm::drop_begin(terms))
    sum = scale > 0
              ? build<arith::AddIOp>(sum, buildTerm(dividend, measure, scale))
              : build<arith::SubIOp>(sum, buildTerm(dividend, measure, -scale));
  if (!prover.proveFits(loop, prover.get(sum) + static_cast<int64_t>(constant),
                        width)) {
    // The sum stops at the end of the type, past which there are no iterations.
    auto [least, greatest] = WideInterval::ofSigned(width);
    sum = constant < 0
              ? build<arith::MaxSIOp>(sum, buildConstant(least - constant))
              : build<arith::MinSIOp>(sum, buildConstant(greatest - constant));
  }
  if (constant != 0)
    sum = build<arith::AddIOp>(sum, buildConstant(constant));
  return threshold.divisor == 1 ? sum
                                : build<arith::FloorDivSIOp>(
                                      sum, buildConstant(threshold.divisor));
}

Value CutBuilder::buildCut(ArrayRef<Threshold> thresholds, bool isLast) {
  Value cut = buildThreshold(thresholds.front());
  for (const Threshold &threshold : thresholds.drop_front())
    cut = buildExtremum(cut, buildThreshold(threshold), isLast);
  cut = buildExtremum(cut, lower, /*isMax=*/true);
  if (step == 1)
    return cut;
  // The distance from the lower bound always fits as an unsigned number.
  if (!usesAffineOps)
    return build<arith::SubIOp>(
        cut,
        build<arith::RemUIOp>(build<arith::SubIOp>(cut, lower), stepValue));
  AffineExpr start = builder.getAffineDimExpr(1);
  AffineExpr numSteps = (builder.getAffineDimExpr(0) - start).floorDiv(*step);
  AffineMap map = AffineMap::get(
      2, 0, AffineSum(start).add(numSteps, *step).build(loop->getContext()));
  return affine::AffineApplyOp::create(builder, loop->getLoc(), map,
                                       ValueRange{cut, lower});
}

Value CutBuilder::buildEnd(Value cut) {
  // A piece that ends where the loop starts is empty anyway.
  if (prover.proveLessOrEqual(
          loop, prover.get(cut),
          prover.max({prover.get(lower), prover.get(upper)})))
    return cut;
  return buildExtremum(cut, upper, /*isMax=*/false);
}

/// Every loop has its inits as its last operands.
static void setInits(RewriterBase &rewriter, Operation *loop,
                     ValueRange inits) {
  rewriter.modifyOpInPlace(loop, [&] {
    loop->setOperands(loop->getNumOperands() - inits.size(), inits.size(),
                      inits);
  });
}

/// Copies `loop` before it, after it, or both, and passes the carried values
/// along.
static std::pair<Operation *, Operation *>
addBorders(RewriterBase &rewriter, Operation *loop, const Plan &plan) {
  Operation *before = nullptr, *after = nullptr;
  if (!plan.starts.empty()) {
    before = rewriter.clone(*loop);
    setInits(rewriter, loop, before->getResults());
  }
  if (!plan.ends.empty()) {
    rewriter.setInsertionPointAfter(loop);
    after = rewriter.clone(*loop);
    rewriter.replaceAllUsesWith(loop->getResults(), after->getResults());
    setInits(rewriter, after, loop->getResults());
  }
  return {before, after};
}

static void setBound(Operation *loop, unsigned axis, bool isUpper,
                     Value bound) {
  auto forall = dyn_cast<scf::ForallOp>(loop);
  if (!forall)
    return loop->setOperand(axis + (isUpper ? findAxes(loop).size() : 0),
                            bound);
  SmallVector<OpFoldResult> bounds =
      isUpper ? forall.getMixedUpperBound() : forall.getMixedLowerBound();
  bounds[axis] = bound;
  auto [constants, values] = decomposeMixedValues(bounds);
  if (isUpper) {
    forall.setStaticUpperBound(constants);
    forall.getDynamicUpperBoundMutable().assign(values);
  } else {
    forall.setStaticLowerBound(constants);
    forall.getDynamicLowerBoundMutable().assign(values);
  }
}

static SmallVector<Operation *, 2> cutSCFLoop(RewriterBase &rewriter,
                                              RangeProver &prover,
                                              Operation *loop,
                                              const Plan &plan) {
  Range range = getRanges(loop)[plan.axis];
  auto toValue = [&](OpFoldResult bound) {
    return buildBound(rewriter, loop->getLoc(), bound);
  };
  CutBuilder cuts{rewriter,
                  prover,
                  loop,
                  toValue(range.offset),
                  toValue(range.size),
                  toValue(range.stride),
                  plan};
  Value start, end, endOfFirst, endOfMain;
  if (!plan.starts.empty()) {
    start = cuts.buildCut(plan.starts, /*isLast=*/true);
    endOfFirst = cuts.buildEnd(start);
  }
  if (!plan.ends.empty()) {
    end = cuts.buildCut(plan.ends, /*isLast=*/false);
    endOfMain = cuts.buildEnd(end);
    if (start)
      end = cuts.buildExtremum(end, start, /*isMax=*/true);
  }
  auto [before, after] = addBorders(rewriter, loop, plan);
  auto meet = [&](Operation *earlier, Value itsEnd, Operation *later,
                  Value itsStart) {
    rewriter.modifyOpInPlace(
        earlier, [&] { setBound(earlier, plan.axis, true, itsEnd); });
    rewriter.modifyOpInPlace(
        later, [&] { setBound(later, plan.axis, false, itsStart); });
  };
  if (before)
    meet(before, endOfFirst, loop, start);
  if (after)
    meet(loop, endOfMain, after, end);
  return {before, after};
}

/// `lb + (threshold - lb) floordiv step * step`, or a null map if a constant
/// overflows.
static AppliedMap buildAffineCut(OpBuilder &builder, AffineForOp loop,
                                 const Threshold &threshold) {
  MLIRContext *context = loop.getContext();
  AffineSum sum;
  SmallVector<Value, 4> operands;
  for (auto [measure, scale] : threshold.dividend.terms) {
    sum.add(getAffineDimExpr(operands.size(), context), scale);
    operands.push_back(buildMeasure(builder, loop.getLoc(), measure));
  }
  AffineExpr cut = sum.add(threshold.dividend.constant).build(context);
  if (!cut)
    return {};
  LoopAxis axis = getAxis(loop);
  std::array maps = {
      canonicalizeOperands(
          {AffineMap::get(operands.size(), 0, cut.floorDiv(threshold.divisor)),
           operands}),
      axis.lower};
  if (axis.step == 1)
    return maps[0];
  operands = alignOperands(maps);
  AffineExpr lower = maps[1].map.getResult(0);
  AffineExpr offset =
      AffineSum(maps[0].map.getResult(0)).add(lower, -1).build(context);
  cut = offset ? AffineSum(lower)
                     .add(offset.floorDiv(axis.step), axis.step)
                     .build(context)
               : nullptr;
  if (!cut)
    return {};
  return {AffineMap::get(maps[0].map.getNumDims(), maps[0].map.getNumSymbols(),
                         cut),
          operands};
}

/// The cut as one symbol, for where an affine expression might wrap.
static AppliedMap buildSymbolicCut(OpBuilder &builder, RangeProver &prover,
                                   AffineForOp loop, const Plan &plan,
                                   const Threshold &threshold) {
  Location location = loop.getLoc();
  LoopAxis axis = getAxis(loop);
  Value lower = buildExtremum(builder, location, axis.lower, /*isMax=*/true);
  Value upper = buildExtremum(builder, location, axis.upper, /*isMax=*/false);
  Value step = create<arith::ConstantIndexOp>(builder, location, axis.step);
  return canonicalizeOperands(
      AppliedMap::of(CutBuilder(builder, prover, loop, lower, upper, step, plan)
                         .buildCut(threshold, /*isLast=*/true)));
}

static void addBound(RewriterBase &rewriter, Operation *piece,
                     AppliedMap LoopAxis::*side, const AppliedMap &cut) {
  auto loop = cast<AffineForOp>(piece);
  LoopAxis axis = getAxis(loop);
  axis.*side = concatenate(axis.*side, cut);
  setAxes(rewriter, loop, axis);
}

static SmallVector<Operation *, 2> cutAffineLoop(RewriterBase &rewriter,
                                                 RangeProver &prover,
                                                 AffineForOp loop, Plan plan) {
  auto buildCut = [&](SmallVector<Threshold, 1> &thresholds) {
    assert(thresholds.size() <= 1 && "an affine loop has one cut on each side");
    if (thresholds.empty())
      return AppliedMap();
    AppliedMap built = thresholds.front().isAffine
                           ? buildAffineCut(rewriter, loop, thresholds.front())
                           : buildSymbolicCut(rewriter, prover, loop, plan,
                                              thresholds.front());
    if (!built.map ||
        !fitsIndex(built.map, prover.getWidth(loop.getInductionVar())))
      thresholds.clear();
    return built;
  };
  AppliedMap start = buildCut(plan.starts);
  AppliedMap end = buildCut(plan.ends);
  auto [before, after] = addBorders(rewriter, loop, plan);
  if (before) {
    addBound(rewriter, before, &LoopAxis::upper, start);
    addBound(rewriter, loop, &LoopAxis::lower, start);
  }
  if (after) {
    addBound(rewriter, loop, &LoopAxis::upper, end);
    addBound(rewriter, after, &LoopAxis::lower, end);
  }
  if (before && after)
    addBound(rewriter, after, &LoopAxis::lower, start);
  return {before, after};
}

SmallVector<Operation *, 2> cutIntoPieces(RewriterBase &rewriter,
                                          RangeProver &prover, Operation *loop,
                                          const Plan &plan) {
  rewriter.setInsertionPoint(loop);
  auto affineLoop = dyn_cast<AffineForOp>(loop);
  SmallVector<Operation *, 2> borders =
      affineLoop ? cutAffineLoop(rewriter, prover, affineLoop, plan)
                 : cutSCFLoop(rewriter, prover, loop, plan);
  llvm::erase(borders, nullptr);
  return borders;
}

} // namespace mlir::ext::detail
