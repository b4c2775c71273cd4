//===- CopyBox.cpp - The part of a memref that a nest uses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CopyBox.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/BoundSearch.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/LoopFacts.h"

namespace mlir::ext::detail {
using namespace affine;

namespace {
/// Bounds expressions over the iterations of a nest.
class NestBounds final : public BoundSearch {
public:
  NestBounds(RangeProver &prover, AffineForOp nest)
      : BoundSearch(nest.getContext(), IfStuck::Fail), prover(prover),
        nest(nest) {}

  /// Uses the bound at `newChoice`, or the last, of each loop that has several.
  /// All accesses have to use the same ones for their distances to be constant.
  AffineExpr getBound(AffineExpr expr, bool isUpper, unsigned newChoice) {
    choice = newChoice;
    SmallVector<AffineExpr, 2> bound = findFirst(expr, isUpper);
    return bound.empty() ? AffineExpr() : bound.front();
  }

  Quantity get(AffineExpr expr) {
    return prover.get(expr, /*numDims=*/0, getValues());
  }

  /// The most bounds that one side of a loop has had so far.
  unsigned getNumChoices() const { return numChoices; }

private:
  bool hasToGo(Value value) override {
    return !nest.isDefinedOutsideOfLoop(value);
  }
  Ends getEnds(Value value) override;
  AffineExpr importChosen(const AppliedMap &applied);

  RangeProver &prover;
  AffineForOp nest;
  unsigned choice = 0;
  unsigned numChoices = 1;
  llvm::SmallDenseMap<std::pair<Operation *, unsigned>, Ends, 8> loopEnds;
};
} // namespace

AffineExpr NestBounds::importChosen(const AppliedMap &applied) {
  AffineMap map = applied.map;
  numChoices = std::max(numChoices, map.getNumResults());
  return import(map.getResult(std::min(choice, map.getNumResults() - 1)),
                map.getNumDims(), applied.operands);
}

BoundSearch::Ends NestBounds::getEnds(Value value) {
  if (auto apply = value.getDefiningOp<AffineApplyOp>()) {
    AffineExpr expr = importChosen(getAppliedMap(apply));
    return {{expr}, {expr}, {}};
  }
  auto loop = dyn_cast_if_present<AffineForOp>(getAffineLoopOf(value));
  if (!loop) {
    auto [low, high] = prover.getInterval(prover.get(value));
    if (!low || !high || isHuge(*low) || isHuge(*high))
      return {};
    return {{getAffineConstantExpr(*low, context)},
            {getAffineConstantExpr(*high, context)},
            {}};
  }
  if (auto it = loopEnds.find({loop, choice}); it != loopEnds.end())
    return it->second;
  LoopAxis axis = getAxis(loop);
  AffineExpr first = importChosen(axis.lower);
  AffineExpr last = AffineSum(importChosen(axis.upper)).add(-1).build(context);
  AffineSum span = AffineSum(last).add(first, -1);
  if (axis.lower.map.getNumResults() == 1 && span.terms.empty() &&
      !span.hasOverflowed)
    last = AffineSum(first)
               .add(divideFloor(span.constant, axis.step) * axis.step)
               .build(context);
  return loopEnds[{loop, choice}] = {{first}, {last}, {}};
}

/// Whether `access` runs for each point of a box of this shape: it sits in
/// rectangular loops, and each subscript follows a loop of its own, or none.
static bool coversBox(RangeProver &prover, AffineForOp nest, Operation *access,
                      ArrayRef<int64_t> shape) {
  DenseMap<Value, Wide> tripCounts;
  for (Operation *op = access; op != nest;) {
    auto loop = dyn_cast<AffineForOp>(op = op->getParentOp());
    if (!loop)
      return false;
    LoopAxis axis = getAxis(loop);
    auto isOutside = [&](Value v) { return nest.isDefinedOutsideOfLoop(v); };
    LoopRange range = getRange(prover, axis);
    Quantity start = prover.max(range.lower);
    int64_t count =
        (prover.min(range.upper) - start).getConstantValue().value_or(0);
    if (axis.step != 1 || count < 1 ||
        !llvm::all_of(axis.lower.operands, isOutside))
      return false;
    tripCounts[loop.getInductionVar()] = count;
  }
  auto [map, operands] = getAppliedMap(access);
  for (auto [expr, extent] : llvm::zip_equal(map.getResults(), shape)) {
    Wide reached = 1;
    for (auto [term, coefficient] : AffineSum(expr).terms) {
      if (isa<AffineBinaryOpExpr>(term))
        return false;
      Value value = operands[getOperandPosition(term, map.getNumDims())];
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
findExtent(RangeProver &prover, NestBounds &bounds,
           ArrayRef<Operation *> accesses, unsigned dimension,
           unsigned choice) {
  SmallVector<AffineExpr> ends;
  llvm::SmallDenseSet<AffineExpr> seen;
  for (Operation *access : accesses) {
    AffineMap map = getSoleMap(access);
    AffineExpr subscript =
        bounds.import(map.getResult(dimension), map.getNumDims(),
                      getSoleMapOperands(access, map));
    if (!seen.insert(subscript).second)
      continue;
    for (bool isUpper : {false, true})
      if (!ends.emplace_back(bounds.getBound(subscript, isUpper, choice)))
        return std::nullopt;
  }
  // Even positions hold lower bounds, and odd ones upper bounds.
  WideInterval offsets{0, 0};
  Quantity reference = bounds.get(ends.front());
  for (auto [position, end] : llvm::enumerate(ends)) {
    auto [low, high] = prover.getInterval(bounds.get(end) - reference);
    if (position % 2 == 0)
      offsets.low = std::min(offsets.low, low ? *low : -kInfinity);
    else
      offsets.high = std::max(offsets.high, high ? *high : kInfinity);
  }
  if (isHuge(offsets.low) || isHuge(offsets.high))
    return std::nullopt;
  AffineExpr first =
      AffineSum(ends.front()).add(offsets.low).build(ends.front().getContext());
  if (!first)
    return std::nullopt;
  return std::pair(first, offsets.high - offsets.low + 1);
}

/// Whether the copies may branch on `first`, and on its distance from both ends
/// of the dimension, even if no access runs.
static bool isSafeStart(RangeProver &prover, AffineForOp nest,
                        const AppliedMap &first, const Quantity &size) {
  Quantity start = prover.get(first.map, first.operands).front();
  unsigned width = prover.getWidth(nest.getInductionVar());
  return llvm::all_of(llvm::enumerate(first.operands),
                      [&](auto operand) {
                        return !first.usesOperand(operand.index()) ||
                               isNeverPoison(operand.value(), nest);
                      }) &&
         dividesOnlyByConstants(first.map) &&
         llvm::all_of(ArrayRef{start, -start, size - start},
                      [&](const Quantity &quantity) {
                        return prover.proveFits(nest, quantity, width);
                      });
}

std::optional<CopyBox> findBox(RangeProver &prover, AffineForOp nest,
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
    Quantity length =
        prover.getSize(candidate.memref, static_cast<int64_t>(dimension));
    for (unsigned choice = 0;
         choice != std::min(bounds.getNumChoices(), maxChoices); ++choice)
      if (auto found =
              findExtent(prover, bounds, candidate.accesses, dimension, choice);
          found && found->second < best.second &&
          (candidate.isAlwaysAccessed ||
           isSafeStart(prover, nest, bounds.toMap(found->first), length)))
        best = *found;
    if (!isFinite(best.second) || best.second == 0)
      return std::nullopt;
    Quantity first = bounds.get(best.first);
    box.isInside &=
        prover.proveNonNegative(nest, first) &&
        prover.proveNonNegative(nest, length - first -
                                          static_cast<int64_t>(best.second));
    firsts.push_back(best.first);
    box.shape.push_back(static_cast<int64_t>(best.second));
  }
  // A copy that is cut off at a dynamic size needs that size as a symbol.
  if (!box.isInside && !type.hasStaticShape() &&
      !isTopLevelValue(candidate.memref))
    return std::nullopt;
  box.origin = canonicalizeOperands(bounds.toMap(firsts));
  // The origin is added to the subscripts, which must not overflow.
  unsigned safeWidth =
      std::max(prover.getWidth(nest.getInductionVar()), 3U) - 2;
  auto hasRoom = [&](AffineMap map) {
    return llvm::all_of(map.getResults(), [&](AffineExpr expr) {
      AffineExpr flat = AffineSum(expr).build(context);
      return flat && fitsIndex(AffineMap::get(map.getNumDims(),
                                              map.getNumSymbols(), flat),
                               safeWidth);
    });
  };
  if (!hasRoom(box.origin.map) ||
      !llvm::all_of(candidate.accesses,
                    [&](Operation *op) { return hasRoom(getSoleMap(op)); }))
    return std::nullopt;
  box.isWritten =
      llvm::any_of(candidate.accesses, llvm::IsaPred<AffineStoreOp>);
  for (Operation *access : candidate.accesses) {
    bool isStore = isa<AffineStoreOp>(access);
    if ((isStore ? box.isAllStored : box.isAllAccessed) ||
        !coversBox(prover, nest, access, box.shape))
      continue;
    box.isAllAccessed = true;
    box.isAllStored |= isStore;
  }
  box.isOverwritten =
      box.isAllStored &&
      llvm::all_of(candidate.accesses, llvm::IsaPred<AffineStoreOp>);
  return box;
}

} // namespace mlir::ext::detail
