//===- LoopSplitting.cpp - Splits loops where that pays -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/LoopSplitting.h"

#include "mlir_ext/Passes/Split/Pieces.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ParallelLoops.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/Debug.h"
#include <map>

#define DEBUG_TYPE "ext-split"

namespace mlir::ext::detail {

/// A round cuts a loop along one axis, or takes one condition out of it. The
/// loops in a border have their turn in a later one.
static constexpr unsigned kMaxRounds = 6;
/// In a border, only a loop with more iterations than this is split.
static constexpr int64_t kFewIterations = 2;
static constexpr unsigned kMaxAxes = 8;

/// Says what a loop is for as long as we work. It is an attribute, since a
/// simplification may put a new op in the place of a loop.
static constexpr StringLiteral kPart = "ext.split_part";
using Part = uint32_t;
/// It is among the loops to split.
static constexpr Part kChosen = 1;
static constexpr Part kBorder = 2;
static constexpr Part kInBorder = 4;

/// The mark of a main part that has lost one end of an axis.
static Part getCutMark(unsigned axis, bool isEnd) {
  return Part{8} << (2 * axis + isEnd);
}

static Part getPart(Operation *loop) {
  auto part = dyn_cast_if_present<IntegerAttr>(loop->getDiscardableAttr(kPart));
  return part ? static_cast<Part>(part.getInt()) : 0;
}

static bool canBeSplit(Operation *op) {
  return isa<scf::ForOp, scf::ParallelOp, scf::ForallOp, affine::AffineForOp>(
      op);
}

namespace {
class Splitter {
public:
  Splitter(Operation *scope, const SplitOptions &options)
      : scope(scope), options(options),
        rewriter(scope->getContext(), options.listener) {}

  void start(ArrayRef<Operation *> roots);
  bool runRound(bool isFirst);
  void finish(bool hasSplit);

private:
  using Plans = llvm::MapVector<Operation *, Plan>;

  /// Inner loops come first.
  Plans makePlans(const Nests &nests,
                  function_ref<bool(Operation *)> isCandidate);
  void keepWithinBudget(const Nests &nests, Plans &plans);
  void setPart(Operation *loop, Part part);
  void apply(RangeProver &prover, Operation *loop, const Plan &plan);
  void explain(Operation *loop, const Plan &plan) const;

  Operation *scope;
  const SplitOptions &options;
  IRRewriter rewriter;
  int64_t budget = 0;
  bool coversScope = false;
};
} // namespace

void Splitter::setPart(Operation *loop, Part part) {
  rewriter.modifyOpInPlace(loop, [&] {
    if (part == 0)
      loop->removeDiscardableAttr(kPart);
    else
      loop->setDiscardableAttr(
          kPart, rewriter.getI64IntegerAttr(static_cast<int64_t>(part)));
  });
}

void Splitter::start(ArrayRef<Operation *> roots) {
  coversScope = llvm::is_contained(roots, scope);
  DenseSet<Operation *> all(roots.begin(), roots.end());
  int64_t numOps = 0;
  walkOps(scope, [&](Operation *root) {
    if (!all.contains(root))
      return WalkResult::advance();
    forEachOp(root, [&](Operation *op) {
      ++numOps;
      if (canBeSplit(op))
        setPart(op, kChosen);
    });
    return WalkResult::skip();
  });
  budget = numOps * options.maxGrowth / 100;
}

Splitter::Plans
Splitter::makePlans(const Nests &nests,
                    function_ref<bool(Operation *)> isCandidate) {
  RangeProver prover(options.ranges);
  Plans plans;
  auto isSplit = [&](Operation *inner) {
    auto *known = plans.find(inner);
    return getPart(inner) > kChosen || inner->getDiscardableAttr(kNoSplit) ||
           (known != plans.end() && !known->second.empty());
  };
  for (const auto &[loop, summary] : llvm::reverse(nests)) {
    if (!canBeSplit(loop) || loop->getDiscardableAttr(kNoSplit) ||
        !isCandidate(loop))
      continue;
    Part part = getPart(loop);
    if ((part & kInBorder) &&
        (!summary.isInnermost || isShort(prover, loop, kFewIterations)))
      continue;
    Plan plan;
    unsigned numAxes = std::min<unsigned>(findAxes(loop).size(), kMaxAxes);
    for (unsigned axis = 0; axis != numAxes && plan.empty(); ++axis) {
      Cuts done{(part & getCutMark(axis, false)) != 0,
                (part & getCutMark(axis, true)) != 0};
      Plan other = planSplit(prover, nests, loop, axis, done, isSplit);
      if (!other.empty() || plan.obstacle.empty())
        plan = std::move(other);
    }
    plans.insert({loop, std::move(plan)});
  }

  // A cut of an outer loop may decide the condition for nothing. Otherwise it
  // goes first, as one of its sides may need no cut.
  DenseSet<Operation *> inCutLoops;
  for (const auto &[loop, summary] : nests) {
    auto *outer = plans.find(summary.parent);
    if (inCutLoops.contains(summary.parent) ||
        (outer != plans.end() && !outer->second.empty())) {
      inCutLoops.insert(loop);
      continue;
    }
    auto *own = plans.find(loop);
    if (own == plans.end() || !summary.isInnermost || summary.unique ||
        (isa<scf::ParallelOp, scf::ForallOp>(loop) && keepsDimensions(loop)) ||
        isShort(prover, loop, 1))
      continue;
    std::optional<FixedCondition> fixed = findFixedCondition(prover, loop);
    if (!fixed)
      continue;
    own->second = {};
    own->second.cost = summary.numOps * fixed->getNumCopies();
    own->second.fixed = std::move(fixed);
  }
  return plans;
}

void Splitter::explain(Operation *loop, const Plan &plan) const {
  if (!plan.obstacle.empty()) {
    emitRemark(loop->getLoc()) << "the loop is not split: " << plan.obstacle;
  } else if (plan.fixed) {
    emitRemark(loop->getLoc()) << "the loop is split: a condition of its "
                               << plan.fixed->guard->getName()
                               << " does not change, and is tested once";
  } else if (!plan.empty()) {
    InFlightDiagnostic remark = emitRemark(loop->getLoc());
    remark << "the loop is split: its "
           << (plan.ends.empty()     ? "first"
               : plan.starts.empty() ? "last"
                                     : "first and last")
           << " iterations run apart, which decides ";
    llvm::SmallSetVector<StringRef, 2> names;
    for (Operation *op : plan.decided)
      names.insert(op->getName().getStringRef());
    remark << llvm::join(names, ", ") << " in the rest";
  }
}

void Splitter::apply(RangeProver &prover, Operation *loop, const Plan &plan) {
  for (Operation *border : cutIntoPieces(rewriter, prover, loop, plan))
    forEachOp(border, [&](Operation *op) {
      if (canBeSplit(op))
        setPart(op, getPart(op) | (op == border ? kBorder : kInBorder));
    });
  setPart(loop, getPart(loop) |
                    (plan.starts.empty() ? 0 : getCutMark(plan.axis, false)) |
                    (plan.ends.empty() ? 0 : getCutMark(plan.axis, true)));
  // What the next cut may assume has to hold with the bounds as they now are.
  prover.invalidateWithin(loop);
}

/// The deepest loops outside the borders run most often, so they have the first
/// claim on it.
void Splitter::keepWithinBudget(const Nests &nests, Plans &plans) {
  std::multimap<std::pair<bool, unsigned>, Operation *, std::greater<>> byDepth;
  for (Operation *loop : llvm::make_first_range(llvm::reverse(plans)))
    byDepth.emplace(
        std::pair(!(getPart(loop) & kInBorder), nests.lookup(loop).depth),
        loop);
  for (Operation *loop : llvm::make_second_range(byDepth)) {
    Plan &plan = plans[loop];
    LLVM_DEBUG(llvm::dbgs()
               << loop->getLoc() << ": " << plan.starts.size() << " starts, "
               << plan.ends.size() << " ends, cost " << plan.cost << " of "
               << budget << " " << plan.obstacle << "\n");
    if (plan.cost <= budget) {
      budget -= plan.cost;
      continue;
    }
    std::string obstacle = "it would add " + std::to_string(plan.cost) +
                           " ops, and max-growth leaves room for " +
                           std::to_string(budget);
    plan = {};
    plan.obstacle = std::move(obstacle);
  }
}

bool Splitter::runRound(bool isFirst) {
  Nests nests = summarizeLoops(scope);
  Plans plans = makePlans(nests, [](Operation *loop) {
    return (getPart(loop) & (kChosen | kBorder)) == kChosen;
  });
  for (auto &[outer, plan] : llvm::reverse(plans))
    for (Operation *inner : plan.coveredLoops)
      if (auto *covered = plans.find(inner);
          covered != plans.end() && !covered->second.empty()) {
        covered->second = {};
        covered->second.obstacle =
            "it is short, and a loop around it is split instead";
      }
  keepWithinBudget(nests, plans);
  // Outer loops first, so that their borders are copies of loops that are still
  // whole.
  bool hasSplit = false;
  RangeProver prover(options.ranges);
  for (auto &[loop, plan] : llvm::reverse(plans)) {
    if (options.explain && (isFirst || !plan.empty()))
      explain(loop, plan);
    if (!plan.empty() && !plan.fixed)
      apply(prover, loop, plan);
    hasSplit |= !plan.empty();
  }
  // A condition may be the result of a loop that has just been split.
  for (auto &[loop, plan] : llvm::reverse(plans)) {
    if (!plan.fixed)
      continue;
    prover.clear();
    if (std::optional<FixedCondition> fixed = findFixedCondition(prover, loop))
      unswitch(rewriter, loop, *fixed);
  }
  return hasSplit;
}

void Splitter::finish(bool hasSplit) {
  DenseSet<Operation *> others;
  forEachOp(scope, [&](Operation *op) {
    if (!canBeSplit(op))
      return;
    if (getPart(op) != 0)
      setPart(op, 0);
    else if (!coversScope)
      others.insert(op);
  });
  if (!hasSplit)
    return;
  // Another run could not tell a border from a loop that is worth splitting,
  // and would have a new budget.
  Nests nests = summarizeLoops(scope);
  // A loop in one that gets the mark may then have a plan.
  for (bool hasMarked = true; std::exchange(hasMarked, false);)
    for (auto &[loop, plan] :
         makePlans(nests, [&](Operation *op) { return !others.contains(op); }))
      if (!plan.empty()) {
        rewriter.modifyOpInPlace(loop, [&, op = loop] {
          op->setDiscardableAttr(kNoSplit, rewriter.getUnitAttr());
        });
        hasMarked = true;
      }
}

void splitLoops(Operation *scope, ArrayRef<Operation *> roots,
                const SplitOptions &options, function_ref<void()> simplify) {
  Splitter splitter(scope, options);
  splitter.start(roots);
  unsigned round = 0;
  for (; round != kMaxRounds && splitter.runRound(/*isFirst=*/round == 0);
       ++round)
    simplify();
  splitter.finish(/*hasSplit=*/round != 0);
}

} // namespace mlir::ext::detail
