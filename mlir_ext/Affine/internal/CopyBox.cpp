//===- CopyBox.cpp - The part of a memref that a nest uses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CopyBox.h"

#include "mlir_ext/Range/internal/AffineSum.h"

namespace mlir::ext::detail {
using namespace affine;

AppliedMap getSubscripts(Operation *access) {
  if (auto load = dyn_cast<AffineLoadOp>(access))
    return {load.getMap(), load.getMapOperands()};
  auto store = cast<AffineStoreOp>(access);
  return {store.getMap(), store.getMapOperands()};
}

namespace {
/// Bounds expressions over the iterations of a nest. Dimension i of each
/// expression is `values[i]`.
class NestBounds {
public:
  NestBounds(Prover &prover, AffineForOp nest) : prover(prover), nest(nest) {}

  /// Null unless it is pure affine, which makes it safe to compute anywhere.
  AffineExpr import(const AppliedMap &applied, unsigned result);

  /// Uses the bound at `choice`, or the last, of each loop that has several.
  AffineExpr getBound(AffineExpr expr, bool isUpper, unsigned choice);

  Quantity get(AffineExpr expr) {
    return expr ? prover.get(expr, values.size(), values) : Quantity::unknown();
  }

  SmallVector<Value> values;
  /// The most bounds that one side of a loop has had so far.
  unsigned numChoices = 1;

private:
  std::pair<AffineExpr, AffineExpr> getEnds(Value value, unsigned choice);

  Prover &prover;
  AffineForOp nest;
  llvm::SmallDenseMap<std::pair<Operation *, unsigned>,
                      std::pair<AffineExpr, AffineExpr>, 8>
      loopEnds;
};
} // namespace

AffineExpr NestBounds::import(const AppliedMap &applied, unsigned result) {
  AffineMap map = applied.map;
  AffineExpr expr = map.getResult(std::min(result, map.getNumResults() - 1));
  if (!expr.isPureAffine())
    return {};
  SmallVector<AffineExpr> dims;
  for (Value operand : applied.operands) {
    if (!llvm::is_contained(values, operand))
      values.push_back(operand);
    dims.push_back(getAffineDimExpr(
        llvm::find(values, operand) - values.begin(), nest.getContext()));
  }
  return expr.replaceDimsAndSymbols(
      ArrayRef(dims).take_front(map.getNumDims()),
      ArrayRef(dims).drop_front(map.getNumDims()));
}

std::pair<AffineExpr, AffineExpr> NestBounds::getEnds(Value value,
                                                      unsigned choice) {
  MLIRContext *context = nest.getContext();
  if (auto apply = value.getDefiningOp<AffineApplyOp>()) {
    AffineExpr expr = import({apply.getMap(), apply.getMapOperands()}, 0);
    return {expr, expr};
  }
  AffineForOp loop = getForInductionVarOwner(value);
  if (!loop) {
    Interval range = prover.algebra.getInterval(prover.get(value));
    if (isHuge(range.low) || isHuge(range.high))
      return {};
    return {AffineSum().add(range.low).build(context),
            AffineSum().add(range.high).build(context)};
  }
  if (auto it = loopEnds.find({loop, choice}); it != loopEnds.end())
    return it->second;
  AffineAxis axis = getAxis(loop);
  numChoices = std::max({numChoices, axis.lower.map.getNumResults(),
                         axis.upper.map.getNumResults()});
  AffineExpr first = import(axis.lower, choice);
  AffineExpr last =
      AffineSum(import(axis.upper, choice)).add(-1).build(context);
  AffineSum span = AffineSum(last).add(first, -1);
  if (axis.lower.map.getNumResults() == 1 && span.terms.empty() &&
      !span.hasOverflowed)
    last = AffineSum(first)
               .add(divideFloor(span.constant, axis.step) * axis.step)
               .build(context);
  return loopEnds[{loop, choice}] = {first, last};
}

AffineExpr NestBounds::getBound(AffineExpr expr, bool isUpper,
                                unsigned choice) {
  constexpr unsigned maxSteps = 256;
  for (unsigned step = 0; expr && step != maxSteps; ++step) {
    // The latest value first: its bounds may cancel against earlier ones.
    std::optional<unsigned> latest;
    for (auto [position, value] : llvm::enumerate(values)) {
      if (!expr.isFunctionOfDim(position) || nest.isDefinedOutsideOfLoop(value))
        continue;
      if (!latest || value.getDefiningOp<AffineApplyOp>() ||
          (!values[*latest].getDefiningOp() &&
           values[*latest].getParentRegion()->isAncestor(
               value.getParentRegion())))
        latest = position;
    }
    if (!latest)
      return expr;
    auto [low, high] = getEnds(values[*latest], choice);
    AffineExpr leaf = getAffineDimExpr(*latest, nest.getContext());
    expr = substituteBound(expr, isUpper, leaf, low, high);
  }
  return {};
}

/// Whether `store` runs for each point of a box of this shape: it sits in
/// rectangular loops, and each subscript follows a loop of its own, or none.
static bool coversBox(Prover &prover, AffineForOp nest, Operation *store,
                      ArrayRef<int64_t> shape) {
  DenseMap<Value, Wide> tripCounts;
  for (Operation *op = store; op != nest;) {
    auto loop = dyn_cast<AffineForOp>(op = op->getParentOp());
    if (!loop)
      return false;
    AffineAxis axis = getAxis(loop);
    auto isOutside = [&](Value v) { return nest.isDefinedOutsideOfLoop(v); };
    LoopAxis ends = axis.evaluate(prover);
    Quantity span =
        prover.algebra.min(ends.upper) - prover.algebra.max(ends.lower);
    if (axis.step != 1 || !span.isConstant() || span.getConstant() < 1 ||
        !llvm::all_of(axis.lower.operands, isOutside))
      return false;
    tripCounts[loop.getInductionVar()] = span.getConstant();
  }
  auto [map, operands] = getSubscripts(store);
  for (auto [expr, extent] : llvm::zip_equal(map.getResults(), shape)) {
    Wide reached = 1;
    for (auto [term, coefficient] : AffineSum(expr).terms) {
      auto dim = dyn_cast<AffineDimExpr>(term);
      auto symbol = dyn_cast<AffineSymbolExpr>(term);
      if (!dim && !symbol)
        return false;
      Value value = operands[dim ? dim.getPosition()
                                 : map.getNumDims() + symbol.getPosition()];
      if (nest.isDefinedOutsideOfLoop(value))
        continue;
      if (reached != 1 || (coefficient != 1 && coefficient != -1))
        return false;
      reached = tripCounts.lookup(value);
      tripCounts.erase(value);
    }
    if (reached != extent)
      return false;
  }
  return true;
}

/// The first index and the extent that hold one subscript of every access.
static std::optional<std::pair<AffineExpr, Wide>>
findExtent(Prover &prover, NestBounds &bounds, ArrayRef<Operation *> accesses,
           unsigned dimension, unsigned choice) {
  SmallVector<AffineExpr> ends;
  llvm::SmallDenseSet<AffineExpr> seen;
  for (Operation *access : accesses) {
    AffineExpr subscript = bounds.import(getSubscripts(access), dimension);
    if (!seen.insert(subscript).second)
      continue;
    for (bool isUpper : {false, true})
      if (!ends.emplace_back(bounds.getBound(subscript, isUpper, choice)))
        return std::nullopt;
  }
  // Even positions hold lower bounds, and odd ones upper bounds.
  Interval offsets{0, 0};
  Quantity reference = bounds.get(ends.front());
  for (auto [position, end] : llvm::enumerate(ends)) {
    Interval offset = prover.algebra.getInterval(bounds.get(end) - reference);
    if (position % 2 == 0)
      offsets.low = std::min(offsets.low, offset.low);
    else
      offsets.high = std::max(offsets.high, offset.high);
  }
  if (isHuge(offsets.low) || isHuge(offsets.high))
    return std::nullopt;
  AffineExpr first =
      AffineSum(ends.front()).add(offsets.low).build(ends.front().getContext());
  if (!first)
    return std::nullopt;
  return std::pair(first, offsets.high - offsets.low + 1);
}

std::optional<CopyBox> findBox(Prover &prover, AffineForOp nest,
                               const CopyCandidate &candidate) {
  constexpr unsigned maxChoices = 3;
  auto type = cast<MemRefType>(candidate.memref.getType());
  MLIRContext *context = nest.getContext();
  NestBounds bounds(prover, nest);
  CopyBox box;
  box.candidate = candidate;
  box.isInside = true;
  SmallVector<AffineExpr> firsts;
  for (auto [dimension, size] : llvm::enumerate(type.getShape())) {
    std::pair<AffineExpr, Wide> best(getAffineConstantExpr(0, context),
                                     ShapedType::isDynamic(size) ? kInfinity
                                                                 : size);
    for (unsigned choice = 0; choice != std::min(bounds.numChoices, maxChoices);
         ++choice)
      if (auto found =
              findExtent(prover, bounds, candidate.accesses, dimension, choice);
          found && found->second < best.second)
        best = *found;
    if (!isFinite(best.second) || best.second == 0)
      return std::nullopt;
    Quantity first = bounds.get(best.first);
    box.isInside &=
        prover.proveNonNegative(nest, first) &&
        prover.proveNonNegative(
            nest, prover.getDimension(candidate.memref,
                                      static_cast<int64_t>(dimension)) -
                      first - best.second);
    firsts.push_back(best.first);
    box.shape.push_back(static_cast<int64_t>(best.second));
  }
  // A copy that is cut off at a dynamic size needs that size as a symbol.
  if (!box.isInside && !type.hasStaticShape() &&
      !isTopLevelValue(candidate.memref))
    return std::nullopt;
  box.origin = tidy({AffineMap::get(bounds.values.size(), 0, firsts, context),
                     llvm::to_vector<4>(bounds.values)});
  box.isWritten =
      llvm::any_of(candidate.accesses, llvm::IsaPred<AffineStoreOp>);
  box.isOverwritten =
      llvm::all_of(candidate.accesses, llvm::IsaPred<AffineStoreOp>) &&
      llvm::any_of(candidate.accesses, [&](Operation *store) {
        return coversBox(prover, nest, store, box.shape);
      });
  return box;
}

} // namespace mlir::ext::detail
