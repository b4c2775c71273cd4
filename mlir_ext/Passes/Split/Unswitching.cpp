//===- Unswitching.cpp - Tests a fixed condition before its loop ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/Unswitching.h"

#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/LoopGuards.h"
#include "mlir_ext/Support/Effects.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::ext::detail {
using namespace affine;
using Place = FixedCondition::Place;

/// The ops in `loop` that compute `values`, if they can all run before it.
static std::optional<SetVector<Operation *>> findFixedOps(Operation *loop,
                                                          ValueRange values) {
  constexpr size_t maxOps = 32;
  SetVector<Operation *> ops;
  auto add = [&](Value value) {
    if (!loop->isAncestor(value.getParentRegion()->getParentOp()))
      return true;
    Operation *op = value.getDefiningOp();
    if (!op)
      return false;
    ops.insert(op);
    return isa<AffineApplyOp, AffineMinOp, AffineMaxOp>(op)
               ? dividesOnlyByConstants(getSoleMap(op))
               : isTotalArithmetic(op);
  };
  if (!llvm::all_of(values, add))
    return std::nullopt;
  for (size_t i = 0; i != ops.size(); ++i)
    if (i == maxOps || !llvm::all_of(ops[i]->getOperands(), add))
      return std::nullopt;
  return ops;
}

static std::optional<FixedCondition>
findFixedPart(RangeQueries &prover, Operation *loop, scf::IfOp guard) {
  constexpr size_t maxParts = 16;
  SmallVector<Value> parts = {guard.getCondition()};
  for (size_t i = 0; i != std::min(parts.size(), maxParts); ++i) {
    Operation *op = parts[i].getDefiningOp();
    if (findFixedOps(loop, parts[i])) {
      if (!prover.decideCondition(guard, parts[i]))
        return FixedCondition{guard, {parts[i]}};
    } else if (classify(op) == IntegerOp::And ||
               classify(op) == IntegerOp::Or) {
      llvm::append_range(parts, op->getOperands());
    }
  }
  return std::nullopt;
}

static std::optional<FixedCondition>
findFixedPart(RangeQueries &prover, Operation *loop, AffineIfOp guard) {
  IntegerSet set = guard.getIntegerSet();
  AffineMap all = getConstraintMap(set);
  SmallVector<unsigned> positions;
  SmallVector<bool> areEqualities;
  for (unsigned position : llvm::seq(set.getNumConstraints())) {
    AppliedMap one =
        canonicalizeOperands({all.getSubMap(position), guard.getOperands()});
    Quantity value = prover.get(one.map, one.operands).front();
    bool isEquality = set.isEq(position);
    if (!dividesOnlyByConstants(one.map) || !findFixedOps(loop, one.operands) ||
        (isEquality ? prover.proveEqual(guard, value, 0)
                    : prover.proveNonNegative(guard, value)))
      continue;
    positions.push_back(position);
    areEqualities.push_back(isEquality);
  }
  if (positions.empty())
    return std::nullopt;
  auto [map, operands] =
      canonicalizeOperands({all.getSubMap(positions), guard.getOperands()});
  return FixedCondition{guard, SmallVector<Value, 2>(ArrayRef(operands)),
                        IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                                        map.getResults(), areEqualities)};
}

/// Whether the test is defined before `loop`, even if its guard never runs.
static bool isSafeToTest(RangeQueries &prover, Operation *loop,
                         const FixedCondition &condition) {
  ArrayRef<Value> inputs = condition.inputs;
  if (!llvm::all_of(inputs,
                    [&](Value input) { return isNeverPoison(input, loop); }))
    return false;
  return isa<scf::IfOp>(condition.guard) || inputs.empty() ||
         llvm::all_of(
             prover.get(getConstraintMap(condition.constraints), inputs),
             [&](const Quantity &value) {
               return prover.proveFits(loop, value, prover.getWidth(inputs[0]));
             });
}

static std::optional<Place> findPlace(RangeQueries &prover, Operation *loop,
                                      const FixedCondition &condition) {
  if (isSafeToTest(prover, loop, condition))
    return Place::BeforeLoop;
  Operation *guard = condition.guard;
  if (guard->getParentOp() != loop)
    return std::nullopt;
  if (std::none_of(guard->getBlock()->begin(), guard->getIterator(),
                   [](Operation &op) { return mayStopTheRun(&op); }))
    return Place::IfLoopRuns;
  // The other iterations start one step later, which must not wrap.
  auto sequential = dyn_cast<scf::ForOp>(loop);
  if (!sequential || getAxis(sequential).isUnsigned)
    return std::nullopt;
  LoopRange range = getRange(prover, getAxis(sequential));
  unsigned width = prover.getWidth(sequential.getInductionVar());
  if (width == 0 ||
      !prover.proveFits(loop, range.lower.front() + range.step, width))
    return std::nullopt;
  return Place::InFirstIteration;
}

std::optional<FixedCondition> findFixedCondition(RangeQueries &prover,
                                                 Operation *loop) {
  std::optional<FixedCondition> found;
  if (!canBeGuarded(loop))
    return found;
  walkOps(loop, [&](Operation *op) {
    if (auto guard = dyn_cast<scf::IfOp>(op))
      found = findFixedPart(prover, loop, guard);
    else if (auto guard = dyn_cast<AffineIfOp>(op))
      found = findFixedPart(prover, loop, guard);
    else
      return op == loop ? WalkResult::advance() : WalkResult::skip();
    std::optional<Place> place =
        found ? findPlace(prover, loop, *found) : std::nullopt;
    if (!place) {
      found.reset();
      return WalkResult::advance();
    }
    found->place = *place;
    return WalkResult::interrupt();
  });
  return found;
}

/// An `if` with the results of `loop`, and two blocks that are empty.
static Operation *buildTest(RewriterBase &rewriter, Operation *loop,
                            const FixedCondition &condition) {
  if (isa<scf::IfOp>(condition.guard))
    return scf::IfOp::create(rewriter, loop->getLoc(), loop->getResultTypes(),
                             condition.inputs.front(), /*addThenBlock=*/true,
                             /*addElseBlock=*/true);
  auto test = AffineIfOp::create(rewriter, loop->getLoc(),
                                 loop->getResultTypes(), condition.constraints,
                                 condition.inputs, /*withElseRegion=*/true);
  for (Region &region : test->getRegions())
    if (!region.front().empty())
      rewriter.eraseOp(&region.front().back());
  return test;
}

/// Copies the first iteration of `loop` up to `guard`.
static IRMapping startFirstIteration(RewriterBase &rewriter, scf::ForOp loop,
                                     Operation *guard) {
  IRMapping values;
  values.map(loop.getInductionVar(), loop.getLowerBound());
  values.map(loop.getRegionIterArgs(), loop.getInitArgs());
  for (Operation &op :
       llvm::make_range(loop.getBody()->begin(), guard->getIterator()))
    rewriter.clone(op, values);
  return values;
}

/// Copies the rest of it before `later`, which then starts at the second.
static void finishFirstIteration(RewriterBase &rewriter, scf::ForOp loop,
                                 Operation *guard, IRMapping values,
                                 scf::ForOp later) {
  rewriter.setInsertionPoint(later);
  Operation *yield = loop.getBody()->getTerminator();
  for (Operation &op :
       llvm::make_range(guard->getIterator(), yield->getIterator()))
    rewriter.clone(op, values);
  Value second = arith::AddIOp::create(rewriter, loop.getLoc(),
                                       later.getLowerBound(), later.getStep());
  auto inits = llvm::map_to_vector(yield->getOperands(), [&](Value yielded) {
    return values.lookupOrDefault(yielded);
  });
  rewriter.modifyOpInPlace(later, [&] {
    later.setLowerBound(second);
    later.getInitArgsMutable().assign(inits);
  });
}

void unswitch(RewriterBase &rewriter, Operation *loop,
              const FixedCondition &condition) {
  Block *block = loop->getBlock();
  SetVector<Operation *> moved =
      topologicalSort(*findFixedOps(loop, condition.inputs));
  for (Operation *op : moved)
    rewriter.moveOpBefore(op, loop);
  if (condition.place != Place::BeforeLoop)
    guardByItsRun(rewriter, loop);
  rewriter.setInsertionPoint(loop);
  bool peels = condition.place == Place::InFirstIteration;
  IRMapping first;
  if (peels)
    first =
        startFirstIteration(rewriter, cast<scf::ForOp>(loop), condition.guard);
  Operation *copy = nullptr;
  moveUnderGuard(rewriter, loop, buildTest(rewriter, loop, condition), [&] {
    copy = rewriter.clone(*loop);
    return SmallVector<Value>(copy->getResults());
  });
  if (peels)
    for (Operation *later : {copy, loop})
      finishFirstIteration(rewriter, cast<scf::ForOp>(loop), condition.guard,
                           first, cast<scf::ForOp>(later));
  // What has left the loop may have gained a role.
  for (Operation *op : moved)
    if (auto apply = dyn_cast<AffineApplyOp>(op))
      (void)repairApply(rewriter, apply);
  repairAffineOps(rewriter, block->findAncestorOpInBlock(*loop));
}

} // namespace mlir::ext::detail
