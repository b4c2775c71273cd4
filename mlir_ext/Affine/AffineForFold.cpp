//===- AffineForFold.cpp - The affine.for fold ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineForFold.h"

#include "mlir_ext/Affine/internal/Loops.h"
#include "mlir_ext/Affine/internal/TripCount.h"
#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/AffineSum.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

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
      Wide value = start.value_or(kInfinity) +
                   multiplySaturating(count, loop.getStepAsInt());
      if (value != static_cast<int64_t>(value))
        return {};
      return IntegerAttr::get(yielded.getType(), static_cast<int64_t>(value));
    }
  }
  return loop.getInits()[position];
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
  return value && wouldLoseSymbol(loop.getResult(position), value)
             ? OpFoldResult()
             : result;
}

LogicalResult foldAffineFor(AffineForOp loop,
                            SmallVectorImpl<OpFoldResult> &results) {
  if (loop.getNumResults() == 0)
    return failure();
  if (neverRuns(loop)) {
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
struct EraseAffineForThatNeverRuns : OpRewritePattern<AffineForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineForOp loop,
                                PatternRewriter &rewriter) const override {
    if (!neverRuns(loop))
      return rewriter.notifyMatchFailure(loop, "it may run");
    rewriter.replaceOp(loop, loop.getInits());
    return success();
  }
};

struct DropInvariantIterArgs : OpRewritePattern<AffineForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineForOp loop,
                                PatternRewriter &rewriter) const override {
    if (loop.getNumResults() == 0)
      return rewriter.notifyMatchFailure(loop, "it has no iter_args");
    SmallVector<unsigned> kept;
    for (auto [position, init] : llvm::enumerate(loop.getInits())) {
      Value yielded = getYielded(loop, position);
      Value argument = loop.getRegionIterArgs()[position];
      if ((yielded != init && yielded != argument) ||
          (isDimensionOnly(init) &&
           !(canBecomeDimension(argument) &&
             canBecomeDimension(loop.getResult(position)))))
        kept.push_back(position);
    }
    if (kept.size() == loop.getNumResults())
      return rewriter.notifyMatchFailure(loop, "each iter_arg changes");
    keepOnly(rewriter, loop, kept);
    return success();
  }

  static void keepOnly(RewriterBase &rewriter, AffineForOp loop,
                       ArrayRef<unsigned> kept) {
    auto pick = [&](ValueRange values) {
      return llvm::map_to_vector(kept, [&](unsigned i) { return values[i]; });
    };
    auto smaller = AffineForOp::create(
        rewriter, loop.getLoc(), loop.getLowerBoundOperands(),
        loop.getLowerBoundMap(), loop.getUpperBoundOperands(),
        loop.getUpperBoundMap(), loop.getStepAsInt(), pick(loop.getInits()),
        [](OpBuilder &, Location, Value, ValueRange) {});
    smaller->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    SmallVector<Value> results = loop.getInits();
    SmallVector<Value> arguments = {smaller.getInductionVar()};
    llvm::append_range(arguments, results);
    for (auto [index, position] : llvm::enumerate(kept)) {
      results[position] = smaller.getResult(index);
      arguments[position + 1] = smaller.getRegionIterArgs()[index];
    }
    Operation *yield = loop.getBody()->getTerminator();
    rewriter.modifyOpInPlace(
        yield, [&] { yield->setOperands(pick(yield->getOperands())); });
    for (auto [from, to] :
         llvm::zip_equal(loop.getRegionIterArgs(), llvm::drop_begin(arguments)))
      replaceKeepingMapsValid(rewriter, from, to);
    rewriter.mergeBlocks(loop.getBody(), smaller.getBody(), arguments);
    replaceKeepingMapsValid(rewriter, loop, results);
  }
};

/// For an empty loop that yields only its induction variable and outside
/// values.
struct ComputeLastIteration : OpRewritePattern<AffineForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineForOp loop,
                                PatternRewriter &rewriter) const override {
    if (loop.getNumResults() == 0 || !isEmpty(loop))
      return rewriter.notifyMatchFailure(loop, "it has a body, or no result");
    SmallVector<Value> results = loop.getBody()->back().getOperands();
    if (!llvm::is_contained(results, loop.getInductionVar()) ||
        llvm::any_of(results, [&](Value v) { return findIterArg(loop, v); }))
      return rewriter.notifyMatchFailure(loop, "it yields no last iteration");
    if (!llvm::all_of_zip(loop.getResults(), results,
                          [&](Value result, Value yielded) {
                            return canBecomeDimension(result) &&
                                   (yielded == loop.getInductionVar() ||
                                    !wouldLoseSymbol(result, yielded));
                          }))
      return rewriter.notifyMatchFailure(loop, "a dimension would be a symbol");
    AffineAxis axis = getAxis(loop);
    TripCount trips = getTripCount(loop);
    if (hasHugeConstant(axis.lower.map) || hasHugeConstant(axis.upper.map))
      return rewriter.notifyMatchFailure(loop, "its span may overflow");

    Location location = loop.getLoc();
    Value start = materializeExtremum(rewriter, location, axis.lower, true);
    Value end = materializeExtremum(rewriter, location, axis.upper, false);
    AffineExpr first = rewriter.getAffineDimExpr(0);
    AffineExpr span = rewriter.getAffineDimExpr(1) - first;
    Value last = AffineApplyOp::create(
        rewriter, location,
        AffineMap::get(2, 0,
                       first + (span - 1).floorDiv(axis.step) * axis.step),
        ValueRange{start, end});
    llvm::replace(results, Value(loop.getInductionVar()), last);
    if (trips.count.low == 0) {
      Value runs = arith::CmpIOp::create(rewriter, location,
                                         arith::CmpIPredicate::slt, start, end);
      for (auto [result, init] : llvm::zip_equal(results, loop.getInits()))
        result =
            arith::SelectOp::create(rewriter, location, runs, result, init);
    }
    replaceKeepingMapsValid(rewriter, loop, results);
    return success();
  }
};
} // namespace

void populateAffineForFoldPatterns(RewritePatternSet &patterns) {
  patterns.add<EraseAffineForThatNeverRuns, DropInvariantIterArgs,
               ComputeLastIteration>(patterns.getContext());
}

} // namespace mlir::ext
