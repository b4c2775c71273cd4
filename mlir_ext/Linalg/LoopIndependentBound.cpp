//===- LoopIndependentBound.cpp - Bounds for all iterations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Linalg/LoopIndependentBound.h"

#include "mlir_ext/Compatibility.h"
#include "mlir_ext/Linalg/internal/BoundSearch.h"
#include "mlir_ext/Range/internal/AffineSum.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext {
namespace detail {
using namespace affine;

/// A constant bound this large says no more than that the value has 32 bits.
static constexpr Wide kTypeLimit = std::numeric_limits<int32_t>::max() - 1;

namespace {
/// Replaces the values that a loop computes with bounds, one after another.
/// Dimension i of each expression is `values[i]`.
class BoundSearch {
public:
  BoundSearch(Prover &prover, Operation *loop) : prover(prover), loop(loop) {}

  AffineExpr import(OpFoldResult value);

  /// Expressions over outside values whose maximum bounds `expr`, or none.
  SmallVector<AffineExpr> search(AffineExpr expr);

  llvm::SetVector<Value> values;

private:
  /// Each of `anyLower` and `anyUpper` is a bound. So is the maximum of
  /// `allUpper` and the minimum of `allLower`.
  struct Ends {
    SmallVector<AffineExpr> anyLower, anyUpper, allLower, allUpper;
  };

  SmallVector<AffineExpr> import(AffineMap map, ValueRange operands);
  Ends getEnds(Value value);
  void addLoopEnds(BlockArgument variable, Ends &ends);

  Prover &prover;
  Operation *loop;
  int stepsLeft = 256;
};
} // namespace

AffineExpr BoundSearch::import(OpFoldResult value) {
  if (Quantity known = prover.get(value); known.isConstant())
    return AffineSum().add(known.getConstant()).build(loop->getContext());
  values.insert(cast<Value>(value));
  return getAffineDimExpr(llvm::find(values, cast<Value>(value)) -
                              values.begin(),
                          loop->getContext());
}

/// A result is null unless it is pure affine, and so safe to compute earlier.
SmallVector<AffineExpr> BoundSearch::import(AffineMap map,
                                            ValueRange operands) {
  auto leaves =
      llvm::map_to_vector(operands, [&](Value v) { return import(v); });
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    if (llvm::is_contained(leaves, AffineExpr()))
      return AffineExpr();
    expr = expr.replaceDimsAndSymbols(
        ArrayRef(leaves).take_front(map.getNumDims()),
        ArrayRef(leaves).drop_front(map.getNumDims()));
    auto dividesBadly = [](AffineExpr part) {
      return isDivision(part) &&
             AffineSum(cast<AffineBinaryOpExpr>(part).getRHS()).constant < 1;
    };
    return expr.isPureAffine() && !anyPart(expr, dividesBadly) ? expr
                                                               : AffineExpr();
  });
}

void BoundSearch::addLoopEnds(BlockArgument variable, Ends &ends) {
  Operation *owner = variable.getOwner()->getParentOp();
  if (AffineForOp forOp = getForInductionVarOwner(variable)) {
    ends.anyLower =
        import(forOp.getLowerBoundMap(), forOp.getLowerBoundOperands());
    ends.anyUpper =
        import(forOp.getUpperBoundMap(), forOp.getUpperBoundOperands());
  } else if (isa<scf::ForOp, scf::ParallelOp, scf::ForallOp>(owner)) {
    auto forOp = dyn_cast<scf::ForOp>(owner);
    auto interface = cast<LoopLikeOpInterface>(owner);
    auto lower = interface.getLoopLowerBounds();
    auto upper = interface.getLoopUpperBounds();
    unsigned position = variable.getArgNumber();
    if (!lower || !upper || position >= lower->size() ||
        (forOp && comparesUnsigned(forOp)))
      return;
    ends.anyLower = {import((*lower)[position])};
    ends.anyUpper = {import((*upper)[position])};
  }
  for (AffineExpr &end : ends.anyUpper)
    end = AffineSum(end).add(-1).build(loop->getContext());
}

BoundSearch::Ends BoundSearch::getEnds(Value value) {
  Ends ends;
  Operation *op = value.getDefiningOp();
  if (!op)
    addLoopEnds(cast<BlockArgument>(value), ends);
  else if (auto apply = dyn_cast<AffineApplyOp>(op))
    ends.anyLower = ends.anyUpper = import(apply.getMap(), op->getOperands());
  else if (auto min = dyn_cast<AffineMinOp>(op))
    ends.allLower = ends.anyUpper = import(min.getMap(), op->getOperands());
  else if (auto max = dyn_cast<AffineMaxOp>(op))
    ends.anyLower = ends.allUpper = import(max.getMap(), op->getOperands());
  else if (isa<arith::MinSIOp>(op))
    ends.allLower =
        ends.anyUpper = {import(op->getOperand(0)), import(op->getOperand(1))};
  else if (isa<arith::MaxSIOp>(op))
    ends.anyLower =
        ends.allUpper = {import(op->getOperand(0)), import(op->getOperand(1))};

  auto [low, high] = prover.algebra.getInterval(prover.get(value));
  if (low > -kTypeLimit)
    ends.anyLower.push_back(AffineSum().add(low).build(loop->getContext()));
  if (high < kTypeLimit)
    ends.anyUpper.insert(ends.anyUpper.begin(),
                         AffineSum().add(high).build(loop->getContext()));
  return ends;
}

SmallVector<AffineExpr> BoundSearch::search(AffineExpr expr) {
  if (!expr || --stepsLeft < 0)
    return {};
  // Results before induction variables, so that those can cancel.
  std::optional<unsigned> chosen;
  for (auto [position, value] : llvm::enumerate(values))
    if (expr.isFunctionOfDim(position) &&
        loop->isAncestor(Value(value).getParentRegion()->getParentOp()) &&
        (!chosen ||
         (value.getDefiningOp() && !values[*chosen].getDefiningOp())))
      chosen = position;
  if (!chosen)
    return {expr};

  AffineExpr leaf = getAffineDimExpr(*chosen, loop->getContext());
  Ends ends = getEnds(values[*chosen]);
  auto searchWith = [&](AffineExpr lower, AffineExpr upper) {
    return search(substituteBound(expr, /*isUpper=*/true, leaf, lower, upper));
  };
  ends.anyLower.emplace_back();
  ends.anyUpper.emplace_back();
  for (AffineExpr upper : ends.anyUpper)
    for (AffineExpr lower : ends.anyLower)
      if (SmallVector<AffineExpr> found = searchWith(lower, upper);
          !found.empty())
        return found;
  // The value is one of these.
  SmallVector<AffineExpr> all;
  for (AffineExpr option :
       ends.allUpper.empty() ? ends.allLower : ends.allUpper) {
    SmallVector<AffineExpr> found = searchWith(option, option);
    if (found.empty())
      return {};
    llvm::append_range(all, found);
  }
  return all;
}

std::optional<LoopIndependentBound>
findLoopIndependentBound(Prover &prover, Operation *loop, Value value) {
  if (!value.getType().isIndex())
    return std::nullopt;
  BoundSearch search(prover, loop);
  SmallVector<AffineExpr> results = search.search(search.import(value));
  if (results.empty())
    return std::nullopt;
  LoopIndependentBound bound;
  SmallVector<AffineExpr> dims;
  for (auto [position, operand] : llvm::enumerate(search.values)) {
    dims.push_back(getAffineDimExpr(bound.operands.size(), loop->getContext()));
    if (llvm::any_of(results, [position = position](AffineExpr result) {
          return result.isFunctionOfDim(position);
        }))
      bound.operands.push_back(operand);
  }
  for (AffineExpr &result : results)
    result = result.replaceDims(dims);
  bound.map =
      AffineMap::get(bound.operands.size(), 0, results, loop->getContext());
  return bound;
}

Value LoopIndependentBound::build(OpBuilder &builder, Location location) const {
  if (map.isConstant())
    return create<arith::ConstantIndexOp>(
        builder, location, *llvm::max_element(map.getConstantResults()));
  if (map.getNumResults() > 1)
    return AffineMaxOp::create(builder, location, map, operands);
  if (map.isIdentity())
    return operands.front();
  return AffineApplyOp::create(builder, location, map, operands);
}

} // namespace detail

FailureOr<Value> computeLoopIndependentUpperBound(OpBuilder &builder,
                                                  Operation *outerLoop,
                                                  Value value) {
  detail::Prover prover;
  auto bound = detail::findLoopIndependentBound(prover, outerLoop, value);
  if (!bound)
    return failure();
  builder.getContext()->getOrLoadDialect<affine::AffineDialect>();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(outerLoop);
  return bound->build(builder, outerLoop->getLoc());
}

} // namespace mlir::ext
