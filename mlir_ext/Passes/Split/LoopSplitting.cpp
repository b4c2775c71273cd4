//===- LoopSplitting.cpp - Splits loops where that pays -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/LoopSplitting.h"

#include "mlir_ext/Passes/Split/Pieces.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/Debug.h"
#include <map>

#define DEBUG_TYPE "ext-split"

namespace mlir::ext::detail {

/// A clamp of a clamp becomes linear only once the inner one has gone.
static constexpr unsigned kMaxRounds = 3;

/// Says what a loop is for as long as we work. It is an attribute, since a
/// simplification may put a new op in the place of a loop.
static constexpr StringLiteral kPart = "ext.split_part";
enum Part : uint8_t {
  /// It is not among the loops to split.
  None = 0,
  Whole = 1,
  // The main part of a split has one or both of these.
  CutAtStart = 2,
  CutAtEnd = 4,
  Border = 8,
};

static Part getPart(Operation *loop) {
  auto part = dyn_cast_if_present<IntegerAttr>(loop->getDiscardableAttr(kPart));
  return part ? static_cast<Part>(part.getInt()) : Part::None;
}

static bool isFor(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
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
    if (part == Part::None)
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
      if (isFor(op))
        setPart(op, Part::Whole);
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
    return getPart(inner) > Part::Whole ||
           inner->getDiscardableAttr(kNoSplit) ||
           (known != plans.end() && !known->second.empty());
  };
  for (Operation *loop : llvm::reverse(llvm::make_first_range(nests)))
    if (isFor(loop) && !loop->getDiscardableAttr(kNoSplit) && isCandidate(loop))
      plans.insert({loop, planSplit(prover, nests, loop,
                                    {(getPart(loop) & CutAtStart) != 0,
                                     (getPart(loop) & CutAtEnd) != 0},
                                    isSplit)});
  return plans;
}

void Splitter::explain(Operation *loop, const Plan &plan) const {
  if (!plan.obstacle.empty()) {
    emitRemark(loop->getLoc()) << "the loop is not split: " << plan.obstacle;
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
      if (isFor(op))
        setPart(op, Part::Border);
    });
  setPart(loop, static_cast<Part>(getPart(loop) |
                                  (plan.starts.empty() ? 0 : CutAtStart) |
                                  (plan.ends.empty() ? 0 : CutAtEnd)));
  // What the next cut may assume has to hold with the bounds as they now are.
  prover.invalidateWithin(loop);
}

bool Splitter::runRound(bool isFirst) {
  Nests nests = summarizeLoops(scope);
  Plans plans = makePlans(nests, [](Operation *loop) {
    return getPart(loop) != Part::None && getPart(loop) != Part::Border;
  });
  for (auto &[outer, plan] : llvm::reverse(plans))
    for (Operation *inner : plan.coveredLoops)
      if (auto *covered = plans.find(inner);
          covered != plans.end() && !covered->second.empty()) {
        covered->second = {};
        covered->second.obstacle =
            "it is short, and a loop around it is split instead";
      }
  // The deepest loops run most often, so they have the first claim on the
  // budget.
  std::multimap<unsigned, Operation *, std::greater<>> byDepth;
  for (Operation *loop : llvm::make_first_range(llvm::reverse(plans)))
    byDepth.emplace(nests[loop].depth, loop);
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
  // Outer loops first, so that their borders are copies of loops that are still
  // whole.
  bool hasSplit = false;
  RangeProver prover(options.ranges);
  for (auto &[loop, plan] : llvm::reverse(plans)) {
    if (options.explain && (isFirst || !plan.empty()))
      explain(loop, plan);
    if (!plan.empty())
      apply(prover, loop, plan);
    hasSplit |= !plan.empty();
  }
  return hasSplit;
}

void Splitter::finish(bool hasSplit) {
  DenseSet<Operation *> others;
  forEachOp(scope, [&](Operation *op) {
    if (!isFor(op))
      return;
    if (getPart(op) != Part::None)
      setPart(op, Part::None);
    else if (!coversScope)
      others.insert(op);
  });
  if (!hasSplit)
    return;
  // Another run could not tell a border from a loop that is worth splitting,
  // and would have a new budget.
  for (auto &[loop, plan] :
       makePlans(summarizeLoops(scope),
                 [&](Operation *op) { return !others.contains(op); }))
    if (!plan.empty())
      rewriter.modifyOpInPlace(loop, [&, op = loop] {
        op->setDiscardableAttr(kNoSplit, rewriter.getUnitAttr());
      });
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
