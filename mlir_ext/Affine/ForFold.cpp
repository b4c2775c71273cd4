//===- ForFold.cpp - The affine.for fold ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/ForFold.h"

#include "mlir_ext/Affine/internal/TripCount.h"
#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/AffineUtils/Roles.h"
#include "mlir_ext/Range/LastIteration.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

static bool isEmpty(AffineForOp loop) {
  return llvm::hasSingleElement(*loop.getBody());
}

static Value getYielded(AffineForOp loop, unsigned position) {
  return loop.getBody()->back().getOperand(position);
}

/// The position of `value` among the `iter_args`, if it is one of them.
static std::optional<unsigned> findIterArg(AffineForOp loop, Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || argument.getOwner() != loop.getBody() ||
      argument.getArgNumber() == 0)
    return std::nullopt;
  return argument.getArgNumber() - 1;
}

/// A result of an empty loop after exactly `count` iterations. It follows the
/// yields backwards, and goes round a cycle of them only once.
static OpFoldResult traceResult(AffineForOp loop, unsigned position, Wide count,
                                std::optional<Wide> start) {
  llvm::SmallDenseMap<unsigned, Wide, 8> countWhenSeen;
  while (count != 0) {
    if (auto [it, isNew] = countWhenSeen.try_emplace(position, count); !isNew) {
      count %= it->second - count;
      countWhenSeen.clear();
      continue;
    }
    --count;
    Value yielded = getYielded(loop, position);
    if (std::optional<unsigned> source = findIterArg(loop, yielded)) {
      position = *source;
    } else if (yielded != loop.getInductionVar()) {
      return yielded;
    } else {
      Wide value =
          start.value_or(kInfinity) + multiplySaturating(count, getStep(loop));
      if (value != static_cast<int64_t>(value))
        return {};
      return IntegerAttr::get(yielded.getType(), static_cast<int64_t>(value));
    }
  }
  return loop.getInits()[position];
}

/// Unlike a pattern, a fold cannot mend the users of what it replaces.
static bool canFoldTo(Value result, Value value) {
  return NewValue(value).canReplace(result) &&
         (!isAppliedAsSymbol(result) || getRole(value) == Role::Symbol ||
          getRole(value) == Role::Neither);
}

/// The value that a result of an empty loop has for every possible count.
static OpFoldResult findResult(AffineForOp loop, unsigned position,
                               const TripCount &trips) {
  auto [least, most] = trips.count;
  OpFoldResult result = traceResult(loop, position, least, trips.start);
  // With n iter_args, 2n + 1 consecutive counts show every value that occurs.
  most = std::min(most, least + 2 * Wide{loop.getNumResults()});
  for (Wide count = least + 1; result && count <= most; ++count)
    if (traceResult(loop, position, count, trips.start) != result)
      return {};
  auto value = dyn_cast_if_present<Value>(result);
  return value && !canFoldTo(loop.getResult(position), value) ? OpFoldResult()
                                                              : result;
}

LogicalResult foldAffineFor(AffineForOp loop,
                            SmallVectorImpl<OpFoldResult> &results) {
  if (loop.getNumResults() == 0)
    return failure();
  if (neverRuns(loop)) {
    if (!llvm::all_of_zip(loop.getResults(), loop.getInits(), canFoldTo))
      return failure();
    llvm::append_range(results, loop.getInits());
    return success();
  }
  if (!isEmpty(loop))
    return failure();
  TripCount trips = getTripCount(loop);
  SmallVector<OpFoldResult> found;
  for (unsigned position = 0; position != loop.getNumResults(); ++position)
    if (!found.emplace_back(findResult(loop, position, trips)))
      return failure();
  llvm::append_range(results, found);
  return success();
}

namespace {
///   %r = affine.for %i = 4 to 4 iter_args(%a = %x) {...}  ->  %x
struct EraseAffineForThatNeverRuns : OpRewritePattern<AffineForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineForOp loop,
                                PatternRewriter &rewriter) const override {
    if (!neverRuns(loop))
      return rewriter.notifyMatchFailure(loop, "it may run");
    return replaceWithInits(rewriter, loop, loop.getInits());
  }
};

///   %r:2 = affine.for ... iter_args(%a = %x, %b = %y) { ... yield %a, %c }
///   ->  %x, affine.for ... iter_args(%b = %y) { ... yield %c }
struct DropInvariantIterArgs : OpRewritePattern<AffineForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineForOp loop,
                                PatternRewriter &rewriter) const override {
    if (loop.getNumResults() == 0)
      return rewriter.notifyMatchFailure(loop, "it has no iter_args");
    SmallVector<unsigned> kept;
    SmallVector<Substitution> dropped;
    SmallVector<Value> results = loop.getResults();
    for (auto [position, init] : llvm::enumerate(loop.getInits())) {
      Value yielded = getYielded(loop, position);
      Value argument = loop.getRegionIterArgs()[position];
      if ((yielded != init && yielded != argument) ||
          !NewValue(init).canReplace(argument) ||
          !NewValue(init).canReplace(loop.getResult(position))) {
        kept.push_back(position);
        continue;
      }
      dropped.push_back({argument, init});
      results[position] = init;
    }
    if (dropped.empty())
      return rewriter.notifyMatchFailure(loop, "each iter_arg changes");
    return tryRestructure(rewriter, loop, dropped, results, [&] {
      AffineForOp smaller = moveToSmallerLoop(rewriter, loop, kept);
      for (auto [index, position] : llvm::enumerate(kept))
        results[position] = smaller.getResult(index);
      return results;
    });
  }

  static AffineForOp moveToSmallerLoop(RewriterBase &rewriter, AffineForOp loop,
                                       ArrayRef<unsigned> kept) {
    auto pick = [&](ValueRange values) {
      return llvm::map_to_vector(kept, [&](unsigned i) { return values[i]; });
    };
    auto smaller = AffineForOp::create(
        rewriter, loop.getLoc(), loop.getLowerBoundOperands(),
        loop.getLowerBoundMap(), loop.getUpperBoundOperands(),
        loop.getUpperBoundMap(), getStep(loop), pick(loop.getInits()),
        [](OpBuilder &, Location, Value, ValueRange) {});
    smaller->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    SmallVector<Value> arguments(loop.getBody()->getArguments());
    arguments[0] = smaller.getInductionVar();
    for (auto [index, position] : llvm::enumerate(kept))
      arguments[position + 1] = smaller.getRegionIterArgs()[index];
    Operation *yield = loop.getBody()->getTerminator();
    rewriter.modifyOpInPlace(
        yield, [&] { yield->setOperands(pick(yield->getOperands())); });
    rewriter.mergeBlocks(loop.getBody(), smaller.getBody(), arguments);
    return smaller;
  }
};

/// For an empty loop that yields only its induction variable and outside
/// values.
///
///   %r = affine.for %i = 0 to %n iter_args(%a = %x) { affine.yield %i }
///   ->  select(0 < %n, %n - 1, %x)
struct ComputeLastIteration : OpRewritePattern<AffineForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineForOp loop,
                                PatternRewriter &rewriter) const override {
    if (loop.getNumResults() == 0 || !isEmpty(loop))
      return rewriter.notifyMatchFailure(loop, "it has a body, or no result");
    if (loop.getInductionVar().use_empty())
      return rewriter.notifyMatchFailure(loop, "it yields no last iteration");
    RangeProver prover;
    return computeLastIteration(rewriter, prover,
                                {loop, getAxis(loop), loop.getInits()});
  }
};
} // namespace

void populateAffineForFoldPatterns(RewritePatternSet &patterns) {
  patterns.add<EraseAffineForThatNeverRuns, DropInvariantIterArgs,
               ComputeLastIteration>(patterns.getContext());
}

} // namespace mlir::ext
