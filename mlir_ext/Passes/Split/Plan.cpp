//===- Plan.cpp - Where splitting a loop pays -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/Plan.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Passes/Split/Decisions.h"
#include "mlir_ext/Passes/Split/SharedOutputs.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ParallelLoops.h"

#include "llvm/ADT/SetVector.h"

#include <deque>

namespace mlir::ext::detail {

/// Loops that are this short are unrolled once their trip count is a constant.
static constexpr int64_t kUnrolledIterations = 16;
/// LLVM unrolls a loop of up to this constant trip count before it would
/// vectorize it, and is then left with scalar code or with gathers.
static constexpr int64_t kUnrolledByLLVM = 32;
/// An innermost loop of up to this many iterations is not worth a split in each
/// tile.
static constexpr int64_t kTileIterations = 128;
static constexpr size_t kMaxDecisions = 64;
static constexpr size_t kMaxThresholds = 4;

namespace {
class Planner {
public:
  Planner(RangeQueries &prover, const Nests &nests, Operation *loop,
          unsigned position, Cuts done, function_ref<bool(Operation *)> isSplit)
      : prover(prover), nests(nests), loop(loop), done(done), isSplit(isSplit),
        axis(findAxes(loop)[position]), range(getRange(prover, axis)) {
    plan.axis = position;
  }

  Plan run();

private:
  std::string findObstacle();
  bool isInInnermostLoop(Operation *op) const;
  bool holdsForNest(Operation *outermost,
                    function_ref<bool(Operation *)> holds) const;
  bool isPointNest(Operation *inner);
  bool isBetterWhole(Operation *inner);
  bool pays(Operation *op);
  bool guardsWholeBody(Operation *op) const;
  std::optional<bool> isMainPartAbove(const Decision &decision,
                                      const Threshold &first);
  bool addThreshold(const Decision &decision);
  void addDecisions(ArrayRef<Operation *> ops);
  void noteOutcome(const Decision &decision, bool isFirst);
  bool followsFromOthers(const Decision &decision);

  RangeQueries &prover;
  const Nests &nests;
  Operation *loop;
  Cuts done;
  function_ref<bool(Operation *)> isSplit;
  LoopAxis axis;
  LoopRange range;
  Plan plan;
  /// A queue, as to decide a clamp makes what uses it linear.
  std::deque<Decision> open;
  size_t numDecisions = 0;
  Winners winners;
};
} // namespace

std::string Planner::findObstacle() {
  if (Operation *unique = nests.lookup(loop).unique)
    return ("it holds " + unique->getName().getStringRef() +
            ", which may not be safe to duplicate")
        .str();
  if (isa<scf::ParallelOp, scf::ForallOp>(loop) && keepsDimensions(loop))
    return "it is mapped to hardware, or combines results in its own way";
  if (auto forall = dyn_cast<scf::ForallOp>(loop);
      forall && !readsOnlyOwnTiles(prover, forall, plan.axis))
    return "an iteration may read what another writes to a shared output";
  auto affineLoop = dyn_cast<affine::AffineForOp>(loop);
  if (prover.getWidth(axis.variable) == 0)
    return "its variable has over 64 bits";
  if (!prover.proveNonNegative(loop, range.step - 1) ||
      (affineLoop && affineLoop.getStepAsInt() < 1))
    return "its step is not known to be positive";
  if (axis.isUnsigned && (!prover.proveNonNegative(loop, range.lower.front()) ||
                          !describesIterations(prover, loop, axis, range)))
    return "it is unsigned, and may pass the sign bit";
  if (axis.step != 1 && range.lower.size() > 1)
    return "it has a step, and several lower bounds to count it from";
  if (range.runsAtMostOnce(prover, loop))
    return "it runs at most once";
  return "";
}

bool Planner::isInInnermostLoop(Operation *op) const {
  while (op && !nests.contains(op))
    op = op->getParentOp();
  return op && nests.lookup(op).isInnermost;
}

bool isShort(RangeQueries &prover, Operation *loop, int64_t iterations) {
  return llvm::all_of(findAxes(loop), [&](const LoopAxis &one) {
    LoopRange own = getRange(prover, one);
    return prover.proveLessOrEqual(
        loop, prover.min(own.upper) - prover.max(own.lower),
        own.step * iterations);
  });
}

/// False for a deep nest.
bool Planner::holdsForNest(Operation *outermost,
                           function_ref<bool(Operation *)> holds) const {
  constexpr unsigned maxLevels = 4;
  unsigned depth = nests.lookup(outermost).depth;
  for (const auto *it = nests.find(outermost);
       it != nests.end() &&
       (it->first == outermost || it->second.depth > depth);
       ++it)
    if (it->second.depth >= depth + maxLevels || !holds(it->first))
      return false;
  return true;
}

/// Scalar loops over the points of a tile, which gain from a constant trip
/// count.
bool Planner::isPointNest(Operation *inner) {
  const LoopSummary summary = nests.lookup(inner);
  if (!summary.isScalar || isSplit(inner))
    return false;
  auto isOverPoints = [&](Operation *op) {
    LoopAxes axes = findAxes(op);
    return !axes.empty() &&
           (summary.isInnermost || isShort(prover, op, kUnrolledIterations)) &&
           llvm::all_of(axes, [&](const LoopAxis &one) {
             return getRange(prover, one).step.getConstantValue() == 1;
           });
  };
  return holdsForNest(inner, isOverPoints);
}

/// Whether to cut our loop in place of `inner`, which runs over one of its
/// tiles. That puts whole tiles into the borders, so it pays only where a cut
/// in each tile would cost as much as the work in it.
bool Planner::isBetterWhole(Operation *inner) {
  if (holdsForNest(inner, [&](Operation *op) {
        return isShort(prover, op, kUnrolledIterations);
      }))
    return true;
  // Two tiles may both be borders.
  return nests.lookup(inner).isInnermost &&
         isShort(prover, inner, kTileIterations) &&
         !isShort(prover, inner, kUnrolledByLLVM) && !isShort(prover, loop, 2);
}

/// Whether a value can tell its users that a tile is partial.
static bool carriesSize(Value value) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  if (!shaped)
    return value.getType().isIntOrIndex();
  return isa<VectorType>(shaped) ? shaped.getElementType().isInteger(1)
                                 : !shaped.hasStaticShape();
}

/// Deciding `op` pays if that reaches the innermost loop. Where it only sizes
/// an outer tile, the loops over that tile are the ones to split.
bool Planner::pays(Operation *op) {
  constexpr size_t maxOps = 256;
  if (nests.contains(op))
    return isPointNest(op);
  bool isHot = false;
  llvm::SmallSetVector<Operation *, 16> reached;
  reached.insert(op);
  for (size_t i = 0; i != std::min(reached.size(), maxOps); ++i) {
    isHot |= isInInnermostLoop(reached[i]);
    for (Value result :
         llvm::make_filter_range(reached[i]->getResults(), carriesSize)) {
      bool isScalar = !isa<ShapedType>(result.getType());
      for (Operation *user : result.getUsers()) {
        if (!nests.contains(user)) {
          // A slice has sizes of its own.
          if (isScalar || !isa<OffsetSizeAndStrideOpInterface>(user))
            reached.insert(user);
        } else if (isScalar) {
          if (!isPointNest(user))
            return false;
          isHot = true;
        }
      }
    }
  }
  return isHot;
}

/// The borders of such a guard do nothing, and so go away.
bool Planner::guardsWholeBody(Operation *op) const {
  Operation *guard = findOneSidedGuard(op);
  return guard && guard->getNumRegions() != 0 && guard->getParentOp() == loop &&
         loop->getNumResults() == 0 &&
         llvm::all_of(*guard->getBlock(), [&](Operation &other) {
           return &other == guard ||
                  (other.getNumRegions() == 0 && isMemoryEffectFree(&other));
         });
}

std::optional<bool> Planner::isMainPartAbove(const Decision &decision,
                                             const Threshold &first) {
  if (decision.preference == Decision::Preference::First)
    return first.holdsAbove;
  Quantity before = first.value - prover.max(range.lower);
  Quantity after = prover.min(range.upper) - first.value;
  auto isBorder = [&](const Quantity &length) {
    return prover.proveLessOrEqual(decision.op, length,
                                   range.step * kBorderIterations);
  };
  bool isNearStart = isBorder(before);
  if (isNearStart != isBorder(after))
    return isNearStart;
  // In a short loop, a clamp is told by its kind and any other op by the
  // shorter side.
  if (getClamps(decision.op).empty())
    for (bool isAbove : {false, true})
      if (prover.proveNonNegative(decision.op,
                                  isAbove ? after - before : before - after))
        return isAbove;
  if (decision.preference == Decision::Preference::Most)
    return std::nullopt;
  return decision.preference == Decision::Preference::Late;
}

bool Planner::addThreshold(const Decision &decision) {
  std::optional<Threshold> threshold =
      findThreshold(prover, loop, axis, decision.op, decision.first, winners);
  std::optional<bool> isAbove =
      threshold ? isMainPartAbove(decision, *threshold) : std::nullopt;
  bool isFirst = !isAbove || *isAbove == threshold->holdsAbove;
  if (!isFirst)
    threshold = findThreshold(prover, loop, axis, decision.op, decision.second,
                              winners);
  if (!isAbove || !threshold || (*isAbove ? done.hasStart : done.hasEnd) ||
      !llvm::all_of(threshold->coveredLoops,
                    [&](Operation *inner) { return isBetterWhole(inner); }))
    return false;
  llvm::append_range(plan.coveredLoops, threshold->coveredLoops);

  SmallVector<Threshold, 1> &kept = *isAbove ? plan.starts : plan.ends;
  Operation *inside = &loop->getRegion(0).front().front();
  auto covers = [&](const Threshold &one, const Threshold &other) {
    return prover.proveNonNegative(inside, (one.value - other.value) *
                                               (*isAbove ? 1 : -1));
  };
  if (llvm::none_of(kept, [&](const Threshold &known) {
        return covers(known, *threshold);
      })) {
    llvm::erase_if(kept, [&](const Threshold &known) {
      return covers(*threshold, known);
    });
    // An affine bound cannot be a min of maxima.
    if (kept.size() == (isa<affine::AffineForOp>(loop) ? 1 : kMaxThresholds))
      return false;
    kept.push_back(std::move(*threshold));
  }
  noteOutcome(decision, isFirst);
  return true;
}

void Planner::addDecisions(ArrayRef<Operation *> ops) {
  for (Operation *op : ops)
    if (numDecisions < kMaxDecisions && !winners.contains(op))
      for (Decision &decision : getDecisions(prover, op))
        if (!decision.first.isProved(prover, op) &&
            !decision.second.isProved(prover, op)) {
          open.push_back(std::move(decision));
          ++numDecisions;
        }
}

/// The size of a padded input is a clamp of clamps. It may need an earlier cut
/// than they do, and a second cut would cost another border.
void Planner::noteOutcome(const Decision &decision, bool isFirst) {
  Operation *op = decision.op;
  SmallVector<Clamp, 1> clamps = getClamps(op);
  if (op->getNumRegions() == 0 && !clamps.empty() &&
      clamps.front().candidates.map.getNumResults() == 2 &&
      winners.try_emplace(op, isFirst).second)
    addDecisions(findDependents(op->getResult(0)).direct);
}

bool Planner::followsFromOthers(const Decision &decision) {
  for (bool isFirst : {true, false}) {
    const Obligation &claim = isFirst ? decision.first : decision.second;
    if (winners.empty() ||
        !prover.proveNonNegative(
            decision.op,
            getSlackInMainPart(prover, loop, axis, claim, winners)))
      continue;
    noteOutcome(decision, isFirst);
    return true;
  }
  return false;
}

/// The order of such a clamp is not that of the numbers that we compare.
static bool mayPassSignBit(RangeQueries &prover, Operation *op) {
  return isUnsignedMinOrMax(classify(op)) &&
         !llvm::all_of(op->getOperands(), [&](Value operand) {
           return prover.proveNonNegative(op, prover.get(operand));
         });
}

Plan Planner::run() {
  Dependents dependents = findDependents(axis.variable);
  addDecisions(dependents.direct);
  addDecisions(dependents.throughLoops);
  if (open.empty())
    return std::move(plan);
  plan.obstacle = findObstacle();
  if (!plan.obstacle.empty())
    return std::move(plan);

  bool isFree = true;
  plan.obstacle = "what its variable decides does not reach an innermost loop";
  for (; !open.empty(); open.pop_front()) {
    const Decision &decision = open.front();
    if (mayPassSignBit(prover, decision.op)) {
      plan.obstacle =
          ("an operand of " + decision.op->getName().getStringRef() +
           " may pass the sign bit")
              .str();
      continue;
    }
    if (winners.contains(decision.op) || followsFromOthers(decision))
      continue;
    bool becomesBound = decision.preference == Decision::Preference::First &&
                        guardsWholeBody(decision.op);
    if (!becomesBound && !pays(decision.op))
      continue;
    if (!addThreshold(decision)) {
      if (llvm::is_contained(dependents.direct, decision.op))
        plan.obstacle =
            ("the iteration at which " + decision.op->getName().getStringRef() +
             " changes cannot be computed before the loop: it may depend on "
             "the body, be poison or overflow, or its proof may exceed the "
             "budget")
                .str();
      continue;
    }
    isFree &= becomesBound;
    if (!llvm::is_contained(plan.decided, decision.op))
      plan.decided.push_back(decision.op);
  }
  if (!plan.empty())
    plan.obstacle.clear();
  plan.cost = isFree ? 0
                     : nests.lookup(loop).numOps *
                           (!plan.starts.empty() + !plan.ends.empty());
  return std::move(plan);
}

Plan planSplit(RangeQueries &prover, const Nests &nests, Operation *loop,
               unsigned axis, Cuts done,
               function_ref<bool(Operation *)> isSplit) {
  return Planner(prover, nests, loop, axis, done, isSplit).run();
}

} // namespace mlir::ext::detail
