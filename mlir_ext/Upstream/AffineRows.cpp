//===- AffineRows.cpp - Upstream's affine rewrites ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Upstream/Table.h"
#include "mlir_ext/Upstream/internal/MapHazards.h"
#include "mlir_ext/Upstream/internal/SettledMaps.h"

namespace mlir::ext::detail {
using namespace affine;

/// Whether `matches(map, operands, isLoopBound)` accepts a map of `op`.
template <typename Predicate>
static bool anyMap(Operation *op, Predicate &&matches) {
  if (auto loop = dyn_cast<AffineForOp>(op))
    return matches(loop.getLowerBoundMap(), loop.getLowerBoundOperands(),
                   true) ||
           matches(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), true);
  if (auto loop = dyn_cast<AffineParallelOp>(op))
    return matches(loop.getLowerBoundsMap(), loop.getLowerBoundsOperands(),
                   false) ||
           matches(loop.getUpperBoundsMap(), loop.getUpperBoundsOperands(),
                   false);
  if (auto guard = dyn_cast<AffineIfOp>(op))
    return matches(getConstraintMap(guard.getIntegerSet()), op->getOperands(),
                   false);
  AffineMap map = getSoleMap(op);
  return matches(map, getSoleMapOperands(op, map), false);
}

static Condition hasUnsafeMap() {
  return [hazards = MapHazards()](Operation *op) mutable {
    return anyMap(op, [&](AffineMap map, ValueRange operands, bool isBound) {
      return hazards.isUnsafe(map, operands, isBound);
    });
  };
}

static Condition hasOnlySettledMaps() {
  return [settled = SettledMaps()](Operation *op) mutable {
    if (anyMap(op, [&](AffineMap map, ValueRange operands, bool isBound) {
          return !settled.isSettled(map, operands, isBound);
        }))
      return false;
    // Upstream's folder does more to a loop with results, and ours covers that.
    SmallVector<OpFoldResult> results;
    auto loop = dyn_cast<AffineForOp>(op);
    return !loop || failed(foldAffineFor(loop, results));
  };
}

static bool isOfSameKind(Value operand, Operation *op) {
  Operation *producer = operand.getDefiningOp();
  return producer && producer->getName() == op->getName();
}

static bool hasNoProducerToMerge(Operation *op) {
  return llvm::none_of(op->getOperands(),
                       [&](Value v) { return isOfSameKind(v, op); });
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

static StandIn makeStandIn() {
  return [hazards = MapHazards()](
             Operation *op, bool isFolderSkipped,
             SmallVectorImpl<OpFoldResult> &results) mutable -> LogicalResult {
    if (auto loop = dyn_cast<AffineForOp>(op))
      return success(
          succeeded(foldAffineFor(loop, results)) ||
          (isFolderSkipped && succeeded(simplifyBoundsSafely(loop))));
    if (auto guard = dyn_cast<AffineIfOp>(op))
      return isFolderSkipped ? simplifyConditionSafely(guard) : failure();
    if (isa<AffineParallelOp>(op) || hazards.isPlain(getSoleMap(op)))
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

namespace {
/// Any fold can turn an opaque operand into an induction variable.
struct ExpandApplyOfDimensions : OpRewritePattern<AffineApplyOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineApplyOp op,
                                PatternRewriter &rewriter) const override {
    if (failed(repairApply(rewriter, op)))
      return rewriter.notifyMatchFailure(op, "it is valid");
    return success();
  }
};

/// Upstream has no pattern for the maps of these ops.
template <typename DmaOp>
struct MergeDmaOperands : OpRewritePattern<DmaOp> {
  using OpRewritePattern<DmaOp>::OpRewritePattern;

  LogicalResult matchAndRewrite(DmaOp op,
                                PatternRewriter &rewriter) const override {
    if (failed(repairSubscripts(rewriter, op)))
      return rewriter.notifyMatchFailure(op, "its operands are distinct");
    return success();
  }
};
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  populateAffineForFoldPatterns(patterns);
  patterns.add<ExpandApplyOfDimensions, MergeDmaOperands<AffineDmaStartOp>,
               MergeDmaOperands<AffineDmaWaitOp>>(patterns.getContext());
}

/// The hooks that compose and simplify maps.
static std::vector<Hook> getMapHooks(bool withIf) {
  std::vector<Hook> hooks = {{"affine.for"}, {"affine.parallel"}};
  if (withIf)
    hooks.push_back({"affine.if"});
  for (auto [op, type] : {std::pair<StringLiteral, StringLiteral>(
                              "affine.apply", "AffineApplyOp"),
                          {"affine.min", "AffineMinOp"},
                          {"affine.max", "AffineMaxOp"},
                          {"affine.load", "AffineLoadOp"},
                          {"affine.store", "AffineStoreOp"},
                          {"affine.vector_load", "AffineVectorLoadOp"},
                          {"affine.vector_store", "AffineVectorStoreOp"},
                          {"affine.prefetch", "AffinePrefetchOp"}})
    hooks.push_back(
        {op, "(anonymous namespace)::SimplifyAffineOp<mlir::affine::" +
                 type.str() + ">"});
  return hooks;
}

static std::vector<Row> makeRows() {
  using Kind = Row::Kind;
  const std::vector<Hook> maps = getMapHooks(/*withIf=*/true);
  const std::vector<Hook> merges = {
      {"affine.min", "MergeAffineMinMaxOp<mlir::affine::AffineMinOp>"},
      {"affine.max", "MergeAffineMinMaxOp<mlir::affine::AffineMaxOp>"}};
  return {
      {Kind::Correction, "bound-under-mod", maps, hasUnsafeMap,
       "takes `i mod 5` to be least at the least `i`",
       "a map in which it would use that bound"},
      {Kind::Correction, "division-by-a-symbol", maps, hasUnsafeMap,
       "drops a division by a symbol, or crashes on it",
       "a quotient by a symbol of another such division, and any semi-affine "
       "map whose simplified form we cannot prove equal. Our own algebra "
       "simplifies these"},
      {Kind::Correction, "overflowing-span", maps, hasUnsafeMap,
       "overflows, and takes an `affine.for` not to run",
       "a map with a constant of 2^56 or more. Our fold counts exactly"},
      {Kind::Correction,
       "overflowing-span",
       {{"affine.for", "(anonymous namespace)::AffineForEmptyLoopFolder"}},
       hasUnsafeMap,
       "overflows, and takes an empty loop not to run",
       "a map with a constant of 2^56 or more",
       {21, 21}},
      {Kind::Correction, "bound-in-a-loop-that-never-runs", maps, hasUnsafeMap,
       "leaves a bound with no result",
       "a map over the variable of a loop that never runs"},
      {Kind::Correction, "divisor-becomes-a-dimension", maps, hasUnsafeMap,
       "prints a map that does not parse",
       "a composition that would divide or multiply by a dimension. Where a "
       "fold brings that about, the `affine.apply` becomes `arith` ops"},
      {Kind::Correction,
       "sum-becomes-mod",
       maps,
       hasUnsafeMap,
       "takes `e + ((e floordiv c) * c - 1)` to be `e mod c`",
       "a composition of that kind that we cannot prove equal",
       {},
       181613},
      {Kind::Correction, "nested-divisions", maps, hasUnsafeMap,
       "takes time exponential in the number of divisions",
       "a map that would have over six nested divisions, 256 operand "
       "occurrences or 64 `affine.apply` ops in it, or an operand whose "
       "history has over 1,024 values, counting shared ones each time"},
      {Kind::Correction, "min-that-uses-itself", merges,
       stateless<hasEndlessProducersToMerge>,
       "merges a min into the min that uses it, for ever if they form a cycle",
       "a min or max with 256 such producers or more"},

      {Kind::Prediction, "settled-maps", getMapHooks(/*withIf=*/false),
       hasOnlySettledMaps, "would compose and simplify maps to no effect",
       "linear maps in upstream's own form, whose operands are distinct, in "
       "use, and neither constants nor results of `affine.apply`"},
      {Kind::Prediction, "settled-maps", merges,
       stateless<hasNoProducerToMerge>, "would find nothing to merge",
       "a min or max with no producer of its own kind"},
  };
}

const DialectRows &getAffineRows() {
  static const DialectRows table{"affine", makeRows(), makeStandIn,
                                 addPatterns};
  return table;
}

} // namespace mlir::ext::detail
