//===- Affine.cpp - Corrections for affine --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/MapHazards.h"
#include "mlir_ext/Upstream/internal/AffineMaps.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {
using namespace affine;

static SkipCondition hasUnsafeMap() {
  return [hazards = MapHazards()](Operation *op) mutable {
    return anyMap(op, [&](AffineMap map, ValueRange operands, bool isBound) {
      return hazards.isUnsafe(map, operands, isBound);
    });
  };
}

static bool hasEndlessProducersToMerge(Operation *op) {
  constexpr unsigned maxProducers = 256;
  SmallVector<Operation *> reached = {op};
  for (size_t i = 0; i != reached.size() && reached.size() < maxProducers; ++i)
    for (Value operand : reached[i]->getOperands())
      if (isOfSameKind(operand, op))
        reached.push_back(operand.getDefiningOp());
  return reached.size() >= maxProducers;
}

/// A constant operand that a map cannot hold, or that a folder overflows on.
static bool hasLeastIndexOperand(Operation *op) {
  return hasConstant(op, [](Attribute value, Type) {
    auto number = dyn_cast<IntegerAttr>(value);
    return number && number.getValue().isMinSignedValue() &&
           number.getType().isIndex();
  });
}

/// The value of `expr`, if its operands are constants and it is defined. Sets
/// `overflows` if it or a part is the least index, or is no index at all.
static std::optional<Wide> evaluate(AffineExpr expr, unsigned numDims,
                                    ValueRange operands, bool &overflows) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return getConstantInteger(operands[getOperandPosition(expr, numDims)]);
  auto lhs = evaluate(binary.getLHS(), numDims, operands, overflows);
  auto rhs = evaluate(binary.getRHS(), numDims, operands, overflows);
  if (!lhs || !rhs || overflows || (isDivision(expr) && *rhs < 1))
    return std::nullopt;
  Wide value = 0;
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    value = *lhs + *rhs;
    break;
  case AffineExprKind::Mul:
    value = *lhs * *rhs;
    break;
  case AffineExprKind::Mod:
    value = *lhs - divideFloor(*lhs, *rhs) * *rhs;
    break;
  case AffineExprKind::FloorDiv:
    value = divideFloor(*lhs, *rhs);
    break;
  default:
    value = divideCeil(*lhs, *rhs);
  }
  overflows = !fitsInt64(value);
  return value;
}

static bool overflowsOnItsConstants(Operation *op) {
  if (!hasConstant(op, [](Attribute, Type) { return true; }))
    return false;
  AffineMap map = getSoleMap(op);
  bool overflows = false;
  for (AffineExpr result : map.getResults())
    evaluate(result, map.getNumDims(), op->getOperands(), overflows);
  return overflows;
}

/// MLIR's parser takes `%r#1` in a subscript for the `%r#0` before it.
static bool wouldNameSiblings(Operation *op) {
  constexpr size_t maxValues = 256;
  if (!isFedBy<AffineApplyOp>(op))
    return false;
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert_range(isa<AffineParallelOp>(op)
                           ? op->getOperands()
                           : getSoleMapOperands(op, getSoleMap(op)));
  SmallPtrSet<Operation *, 4> producers;
  for (size_t i = 0; i != std::min(reached.size(), maxValues); ++i) {
    Operation *producer = reached[i].getDefiningOp();
    if (isa_and_present<AffineApplyOp>(producer))
      reached.insert_range(producer->getOperands());
    else if (producer && !producers.insert(producer).second)
      return true;
  }
  return false;
}

static bool loadsPastGlobal(Operation *op) {
  auto load = cast<AffineLoadOp>(op);
  Operation *source = load.getMemRef().getDefiningOp();
  return source && source->getName().getStringRef() == "memref.get_global" &&
         load.getAffineMap().isConstant() &&
         !llvm::all_of_zip(load.getAffineMap().getConstantResults(),
                           load.getMemRefType().getShape(),
                           [](int64_t index, int64_t size) {
                             return index >= 0 && index < size;
                           });
}

/// Does to an unsafe map what is safe, and returns whether that changed it.
static bool simplifySafely(Operation *op, AppliedMap &applied) {
  AppliedMap simpler = canonicalizeOperands(applied);
  simpler.map = cancelDivisions(op, simpler.map, simpler.operands);
  return !(std::exchange(applied, simpler) == simpler);
}

static LogicalResult simplifyBoundsSafely(AffineForOp loop) {
  LoopAxis axis = getAxis(loop);
  bool lowerChanged = simplifySafely(loop, axis.lower);
  if (!simplifySafely(loop, axis.upper) && !lowerChanged)
    return failure();
  loop.setLowerBound(axis.lower.operands, axis.lower.map);
  loop.setUpperBound(axis.upper.operands, axis.upper.map);
  return success();
}

static LogicalResult simplifyConditionSafely(AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  AppliedMap applied{getConstraintMap(set), op->getOperands()};
  if (!simplifySafely(op, applied))
    return failure();
  AffineMap map = applied.map;
  op.setConditional(IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                                    map.getResults(), set.getEqFlags()),
                    applied.operands);
  return success();
}

static FallbackFold makeFallbackFold(bool improves) {
  return [improves, hazards = MapHazards()](
             Operation *op, bool isFolderSkipped,
             SmallVectorImpl<OpFoldResult> &results) mutable -> LogicalResult {
    if (auto loop = dyn_cast<AffineForOp>(op))
      return success(
          ((improves || isFolderSkipped) &&
           succeeded(foldAffineFor(loop, results))) ||
          (isFolderSkipped && succeeded(simplifyBoundsSafely(loop))));
    if (auto guard = dyn_cast<AffineIfOp>(op))
      return isFolderSkipped ? simplifyConditionSafely(guard) : failure();
    if (isa<AffineParallelOp, AffineDmaStartOp, AffineDmaWaitOp>(op) ||
        hazards.isPlain(getSoleMap(op)))
      return failure();
    // For the other ops it is a pattern that is skipped.
    AppliedMap applied = getAppliedMap(op);
    if (!hazards.isUnsafe(applied.map, applied.operands, false) ||
        !simplifySafely(op, applied))
      return failure();
    setAppliedMap(op, applied);
    return success();
  };
}

static bool takesDimensionAsSymbol(Operation *op) {
  return hasInvalidSymbol(cast<AffineApplyOp>(op));
}

static LogicalResult repairSymbols(RewriterBase &rewriter, Operation *op) {
  return repairApply(rewriter, cast<AffineApplyOp>(op));
}

/// For a loop without results, upstream reports a success and leaves it, so a
/// run that keeps dead ops would never end.
static SkipCondition misfoldsEmptyLoop() {
  return [isUnsafe = hasUnsafeMap()](Operation *op) {
    return op->getNumResults() == 0 || isUnsafe(op);
  };
}

static std::vector<Correction> makeRows() {
  const std::vector<Hook> maps = getMapHooks(/*withIf=*/true);
  std::vector<Hook> subscripts = maps;
  llvm::erase_if(subscripts, [](const Hook &hook) {
    return llvm::is_contained(
        {"affine.for", "affine.if", "affine.apply", "affine.min", "affine.max"},
        hook.op);
  });
  return {
      correct<hasUnsafeMap>("bound-under-mod", maps,
                            "takes `i mod 5` to be least at the least `i`",
                            "a map in which it would use that bound"),
      correct<hasUnsafeMap>(
          "division-by-a-symbol", maps,
          "drops a division by a symbol, or crashes on it",
          "a quotient by a symbol of another such division, and any "
          "semi-affine "
          "map whose simplified form we cannot prove equal. Our own algebra "
          "simplifies these"),
      correct<hasUnsafeMap>(
          "overflowing-span", maps,
          "overflows, and takes an `affine.for` not to run",
          "a map with a constant of 2^56 or more. Our fold counts exactly"),
      correct<misfoldsEmptyLoop>(
          "overflowing-span", {{"affine.for", "AffineForEmptyLoopFolder"}},
          "overflows, and takes an empty loop not to run",
          "a map with a constant of 2^56 or more, and a loop without results")
          .seenOn(21),
      correct<hasUnsafeMap>(
          "bound-in-a-loop-that-never-runs", maps,
          "leaves a bound with no result",
          "a map over the variable of a loop that never runs"),
      correct<hasUnsafeMap>(
          "divisor-becomes-a-dimension", maps,
          "prints a map that does not parse",
          "a composition that would divide or multiply by a dimension"),
      correct<hasUnsafeMap>(
          "sum-becomes-mod", maps,
          "takes `e + ((e floordiv c) * c - 1)` to be `e mod c`",
          "a composition of that kind that we cannot prove equal", 181613),
      correct<hasUnsafeMap>(
          "nested-divisions", maps,
          "takes time exponential in the number of divisions",
          "a map that would have over six nested divisions, 256 operand "
          "occurrences or 64 `affine.apply` ops in it, or an operand whose "
          "history has over 1,024 values, counting shared ones each time"),
      correct<hasEndlessProducersToMerge>(
          "min-that-uses-itself", getMergeHooks(),
          "merges a min into the min that uses it, for ever if they form a "
          "cycle",
          "a min or max with 256 such producers or more"),
      correct<hasLeastIndexOperand>(
          "apply-divides-minimum-by-minus-one",
          onEach({"affine.apply", "affine.min", "affine.max"}),
          "divides the least index by -1, and crashes",
          "an op with that index as an operand"),
      correct<overflowsOnItsConstants>(
          "max-folds-to-least-index",
          onEach({"affine.apply", "affine.min", "affine.max"}),
          "wraps around, and can print a map that does not parse",
          "an op whose constants take a part of its map out of range"),
      correct<hasUnsafeMap>(
          "step-of-zero", maps,
          "divides by a step of 0, which the verifier lets pass",
          "a map over the variable of a loop whose step is not positive"),
      correct<wouldNameSiblings>(
          "subscript-of-two-results", subscripts,
          "prints two results of one op in a subscript, which does not parse",
          "a composition that would bring them together"),
      correct<loadsPastGlobal>("load-past-constant-global", {{"affine.load"}},
                               "reads past the value of a constant global",
                               "a load at constant indices outside a global",
                               223949),
      repair<takesDimensionAsSymbol, repairSymbols>(
          "symbol-becomes-a-dimension", {"affine.apply"},
          "makes a symbol the variable of a loop, which is invalid",
          "make it a dimension, or expand a map that divides by it to `arith` "
          "ops"),
      repair<always, repairSubscripts>(
          "dma-takes-a-value-twice", {"affine.dma_start", "affine.dma_wait"},
          "makes one value both a dimension and a symbol, which does not parse",
          "make it a symbol throughout"),
  };
}

Table correctAffine() {
  return makeCorrections("affine", makeRows(), populateAffineForFoldPatterns,
                         makeFallbackFold);
}

} // namespace mlir::ext::detail
