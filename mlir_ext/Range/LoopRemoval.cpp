//===- LoopRemoval.cpp - Loops that run once or never ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/LoopRemoval.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir_ext/AffineUtils/PartialOps.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/Range/SimplifyMap.h"

namespace mlir::ext::detail {

static Block *getBody(Operation *loop) { return &loop->getRegion(0).front(); }

/// The range of `axis`, unless it is unsigned and may pass the sign bit.
static std::optional<LoopRange>
getExactRange(RangeProver &prover, Operation *loop, const LoopAxis &axis) {
  LoopRange range = getRange(prover, axis);
  if (!describesIterations(prover, loop, axis, range) ||
      (axis.isUnsigned && !prover.proveNonNegative(loop, range.lower.front())))
    return std::nullopt;
  return range;
}

static NewValue getStart(RangeProver &prover, Operation *loop,
                         const LoopAxis &axis) {
  const auto &[map, operands] = axis.lower;
  if (map.getNumResults() == 1)
    return NewValue::maxOf(axis.lower);
  return NewValue::maxOf(canonicalizeOperands(
      {simplifyExtremum(prover, loop, map, operands, /*isMax=*/true),
       operands}));
}

static bool runsOnce(RangeProver &prover, Operation *loop,
                     const LoopAxis &axis) {
  std::optional<LoopRange> range = getExactRange(prover, loop, axis);
  return range && range->runsAtMostOnce(prover, loop) &&
         range->alwaysRuns(prover, loop);
}

LogicalResult replaceWithInits(RewriterBase &rewriter, Operation *loop,
                               ValueRange inits) {
  return tryReplace(rewriter, loop, asNewValues(inits));
}

LogicalResult inlineIteration(RewriterBase &rewriter,
                              const SequentialLoop &loop,
                              const NewValue &start) {
  SmallVector<NewValue> arguments = {start};
  llvm::append_range(arguments, loop.inits);
  return tryInline(rewriter, loop.op, getBody(loop.op), arguments);
}

LogicalResult promoteSingleIteration(RewriterBase &rewriter,
                                     RangeProver &prover,
                                     const SequentialLoop &loop) {
  if (!runsOnce(prover, loop.op, loop.axis))
    return failure();
  return inlineIteration(rewriter, loop, getStart(prover, loop.op, loop.axis));
}

static LogicalResult convertToIf(RewriterBase &rewriter,
                                 const SequentialLoop &loop,
                                 const NewValue &start,
                                 GuardBuilder buildGuard) {
  Block *body = getBody(loop.op);
  SmallVector<Substitution> arguments = {{loop.axis.variable, start}};
  for (auto [argument, init] :
       llvm::zip_equal(body->getArguments().drop_front(), loop.inits))
    arguments.push_back({argument, init});
  SmallVector<Value> unknownSources(loop.op->getNumResults());
  return tryRestructure(rewriter, loop.op, arguments, unknownSources, [&] {
    Operation *guard = buildGuard();
    rewriter.mergeBlocks(body, getBody(guard),
                         SmallVector<Value>(body->getArguments()));
    return SmallVector<Value>(guard->getResults());
  });
}

LogicalResult removeTrivialLoop(RewriterBase &rewriter, RangeProver &prover,
                                const RangeOptions &options,
                                const SequentialLoop &loop,
                                GuardBuilder buildGuard) {
  Operation *op = loop.op;
  std::optional<LoopRange> range = getExactRange(prover, op, loop.axis);
  if (!range)
    return rewriter.notifyMatchFailure(op, "it may pass the sign bit");
  if (range->neverRuns(prover, op))
    return replaceWithInits(rewriter, op, loop.inits);
  bool mayConvert = options.convertAtMostOnce && buildGuard;
  if ((!options.promoteSingleIter && !mayConvert) ||
      !range->runsAtMostOnce(prover, op))
    return rewriter.notifyMatchFailure(op, "it may run several times");

  NewValue start = getStart(prover, op, loop.axis);
  if (options.promoteSingleIter && range->alwaysRuns(prover, op) &&
      succeeded(inlineIteration(rewriter, loop, start)))
    return success();
  if (!mayConvert)
    return rewriter.notifyMatchFailure(op, "it may not run");
  return convertToIf(rewriter, loop, start, buildGuard);
}

Operation *getSoleGuardedLoop(Operation *guard) {
  Block *body = getBody(guard);
  auto loop = dyn_cast<LoopLikeOpInterface>(body->front());
  Region &otherwise = guard->getRegion(1);
  if (!loop || loop->getNextNode() != &body->back() ||
      !llvm::equal(body->back().getOperands(), loop->getResults()) ||
      loop.getInits().size() != loop->getNumResults())
    return nullptr;
  bool elseDoesNothing =
      otherwise.empty() ||
      (llvm::hasSingleElement(otherwise.front()) &&
       llvm::equal(otherwise.front().back().getOperands(), loop.getInits()));
  return elseDoesNothing ? loop : nullptr;
}

LogicalResult
removeGuardOfLoop(RewriterBase &rewriter, RangeProver &prover, Operation *guard,
                  ArrayRef<LoopAxis> axes,
                  function_ref<bool(ArrayRef<Quantity>)> refuteIfFalse) {
  // The bounds will now be read where the guard fails too.
  auto isSafe = [&](Value value) { return isNeverPoison(value, guard); };
  auto isSafeBound = [&](const AppliedMap &bound) {
    return dividesOnlyByConstants(bound.map) &&
           llvm::all_of(bound.operands, isSafe);
  };
  SmallVector<Quantity> runs;
  for (const LoopAxis &axis : axes) {
    std::optional<LoopRange> range;
    if (isSafeBound(axis.lower) && isSafeBound(axis.upper) &&
        (!axis.dynamicStep || isSafe(axis.dynamicStep)))
      range = getExactRange(prover, guard, axis);
    if (!range || !prover.proveNonNegative(guard, range->step - 1))
      return rewriter.notifyMatchFailure(
          guard, "the loop may be undefined without it");
    llvm::append_range(runs, range->getRunConditions(prover));
  }
  if (axes.empty() || !refuteIfFalse(runs))
    return rewriter.notifyMatchFailure(guard, "the loop may run without it");
  Operation *loop = &getBody(guard)->front();
  if (llvm::any_of(findPartialOps(loop), [&](Operation *op) {
        return llvm::is_contained(findLoopsLeft(op), loop);
      }))
    return rewriter.notifyMatchFailure(
        guard, "an op that upstream may hoist may be undefined without it");
  return tryInline(rewriter, guard, getBody(guard), {});
}

bool hasEmptyAxis(RangeProver &prover, Operation *loop,
                  ArrayRef<LoopAxis> axes) {
  return llvm::any_of(axes, [&](const LoopAxis &axis) {
    std::optional<LoopRange> range = getExactRange(prover, loop, axis);
    return range && range->neverRuns(prover, loop);
  });
}

UnitAxes findUnitAxes(RangeProver &prover, Operation *loop,
                      ArrayRef<LoopAxis> axes) {
  UnitAxes result;
  for (auto [position, axis] : llvm::enumerate(axes)) {
    if (runsOnce(prover, loop, axis)) {
      NewValue start = getStart(prover, loop, axis);
      if (start.canReplace(axis.variable)) {
        result.dropped.push_back({axis.variable, start});
        continue;
      }
    }
    result.kept.push_back(position);
  }
  return result;
}

LogicalResult dropUnitAxes(RewriterBase &rewriter, Operation *loop,
                           const UnitAxes &axes,
                           function_ref<Operation *()> buildSmaller) {
  assert(!axes.kept.empty() && "a loop needs an axis");
  if (axes.dropped.empty())
    return rewriter.notifyMatchFailure(loop, "no dimension has one point");
  SmallVector<Value> ownResults = loop->getResults();
  return tryRestructure(rewriter, loop, axes.dropped, ownResults, [&] {
    Operation *smaller = buildSmaller();
    smaller->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    Block *from = getBody(loop);
    Block *to = getBody(smaller);
    SmallVector<Value> arguments(from->getArguments());
    for (auto [index, position] : llvm::enumerate(axes.kept))
      arguments[position] = to->getArgument(index);
    // After the variables come the shared outputs, if there are any.
    llvm::copy(to->getArguments().drop_front(axes.kept.size()),
               arguments.begin() + axes.kept.size() + axes.dropped.size());
    rewriter.mergeBlocks(from, to, arguments);
    return SmallVector<Value>(smaller->getResults());
  });
}

} // namespace mlir::ext::detail
