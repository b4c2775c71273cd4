//===- TrivialLoops.cpp - Loops that run once or never --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/TrivialLoops.h"

#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/RangePattern.h"
#include "mlir_ext/SCF/internal/Loops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext {
using namespace detail;

static void convertToIf(scf::ForOp loop, RewriterBase &rewriter,
                        ValueRange arguments) {
  Location location = loop.getLoc();
  Value runs =
      arith::CmpIOp::create(rewriter, location, arith::CmpIPredicate::slt,
                            loop.getLowerBound(), loop.getUpperBound());
  auto guard =
      scf::IfOp::create(rewriter, location, loop.getResultTypes(), runs,
                        /*addThenBlock=*/true,
                        /*addElseBlock=*/loop.getNumResults() != 0);
  if (loop.getNumResults() != 0) {
    rewriter.setInsertionPointToEnd(guard.elseBlock());
    scf::YieldOp::create(rewriter, location, loop.getInitArgs());
  }
  for (auto [from, to] : llvm::zip(loop.getBody()->getArguments(), arguments))
    replaceKeepingMapsValid(rewriter, from, to);
  rewriter.mergeBlocks(loop.getBody(), guard.thenBlock(), arguments);
  rewriter.replaceOp(loop, guard);
}

static LogicalResult simplifyFor(scf::ForOp loop, RewriterBase &rewriter,
                                 Prover &prover, const RangeOptions &options) {
  LoopAxis axis = getAxes(loop).front().evaluate(prover);
  if (comparesUnsigned(loop))
    for (const Quantity &operand : {axis.lower[0], axis.upper[0], axis.step})
      if (!prover.proveNonNegative(loop, operand))
        return rewriter.notifyMatchFailure(loop, "it may pass the sign bit");
  if (axis.neverRuns(prover, loop))
    return replaceIfMapsStayValid(rewriter, loop, loop.getInitArgs());
  if ((!options.promoteSingleIter && !options.convertAtMostOnce) ||
      !axis.runsAtMostOnce(prover, loop))
    return rewriter.notifyMatchFailure(loop, "it may run several times");

  SmallVector<Value> arguments = getFirstArguments(loop);
  if (!canReplaceWithBlock(loop, loop.getBody(), arguments))
    return rewriter.notifyMatchFailure(loop, "a dimension would be a symbol");
  if (options.promoteSingleIter && axis.alwaysRuns(prover, loop))
    replaceWithBlock(rewriter, loop, loop.getBody(), arguments);
  else if (options.convertAtMostOnce)
    convertToIf(loop, rewriter, arguments);
  else
    return rewriter.notifyMatchFailure(loop, "it may not run");
  return success();
}

static Value asValue(RewriterBase &rewriter, Location location,
                     OpFoldResult operand) {
  if (auto value = dyn_cast<Value>(operand))
    return value;
  // The static bounds of scf.forall come as i64.
  int64_t constant = cast<IntegerAttr>(cast<Attribute>(operand)).getInt();
  return arith::ConstantOp::create(rewriter, location,
                                   rewriter.getIndexAttr(constant));
}

static bool keepsDimensions(scf::ParallelOp loop) {
  return loop->hasAttr("mapping");
}
static bool keepsDimensions(scf::ForallOp loop) {
  return (loop.getMappingAttr() && !loop.getMappingAttr().empty()) ||
         !llvm::all_of(loop.getTerminator().getYieldingOps(),
                       llvm::IsaPred<tensor::ParallelInsertSliceOp>);
}

static ValueRange getInits(scf::ParallelOp loop) { return loop.getInitVals(); }
static ValueRange getInits(scf::ForallOp loop) { return loop.getOutputs(); }

/// For a loop whose induction variables have no uses left.
static void inlineBody(RewriterBase &rewriter, scf::ParallelOp loop) {
  auto reduce = cast<scf::ReduceOp>(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), loop, loop.getLowerBound());
  SmallVector<Value> results;
  for (auto [region, init, operand] : llvm::zip_equal(
           reduce.getReductions(), loop.getInitVals(), reduce.getOperands())) {
    Operation *result = region.front().getTerminator();
    rewriter.inlineBlockBefore(&region.front(), loop, {init, operand});
    results.push_back(result->getOperand(0));
    rewriter.eraseOp(result);
  }
  rewriter.eraseOp(reduce);
  replaceKeepingMapsValid(rewriter, loop, results);
}

/// Each insertion goes onto the latest value of the output that it names.
static void inlineBody(RewriterBase &rewriter, scf::ForallOp loop) {
  scf::InParallelOp terminator = loop.getTerminator();
  rewriter.setInsertionPoint(terminator);
  SmallVector<Value> results = loop.getOutputs();
  for (auto insert :
       terminator.getBody()->getOps<tensor::ParallelInsertSliceOp>()) {
    Value &result =
        results[cast<BlockArgument>(insert.getDest()).getArgNumber() -
                loop.getRank()];
    result = tensor::InsertSliceOp::create(
        rewriter, insert.getLoc(), insert.getSource(), result,
        insert.getMixedOffsets(), insert.getMixedSizes(),
        insert.getMixedStrides());
  }
  rewriter.eraseOp(terminator);
  SmallVector<Value> arguments(loop.getInductionVars());
  llvm::append_range(arguments, loop.getOutputs());
  rewriter.inlineBlockBefore(loop.getBody(), loop, arguments);
  rewriter.replaceOp(loop, results);
}

static Operation *createLike(RewriterBase &rewriter, scf::ParallelOp loop,
                             ArrayRef<SCFAxis> axes) {
  auto collect = [&](OpFoldResult SCFAxis::*field) {
    return llvm::map_to_vector(
        axes, [&](const SCFAxis &axis) { return cast<Value>(axis.*field); });
  };
  return scf::ParallelOp::create(
      rewriter, loop.getLoc(), collect(&SCFAxis::lower),
      collect(&SCFAxis::upper), collect(&SCFAxis::step), loop.getInitVals());
}

static Operation *createLike(RewriterBase &rewriter, scf::ForallOp loop,
                             ArrayRef<SCFAxis> axes) {
  auto collect = [&](OpFoldResult SCFAxis::*field) {
    return llvm::map_to_vector(axes, std::mem_fn(field));
  };
  return scf::ForallOp::create(
      rewriter, loop.getLoc(), collect(&SCFAxis::lower),
      collect(&SCFAxis::upper), collect(&SCFAxis::step), loop.getOutputs(),
      std::nullopt);
}

/// Replaces `loop` with one that has only the dimensions at `positions`.
template <typename LoopOp>
static void keepDimensions(RewriterBase &rewriter, LoopOp loop,
                           ArrayRef<unsigned> positions) {
  SmallVector<SCFAxis, 1> axes = getAxes(loop);
  Operation *smaller = createLike(
      rewriter, loop,
      llvm::map_to_vector(positions, [&](unsigned i) { return axes[i]; }));
  smaller->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  Block *body = &smaller->getRegion(0).front();
  if (!body->empty())
    rewriter.eraseOp(&body->back());
  SmallVector<Value> arguments(axes.size(), body->getArgument(0));
  for (auto [index, position] : llvm::enumerate(positions))
    arguments[position] = body->getArgument(index);
  llvm::append_range(arguments,
                     body->getArguments().drop_front(positions.size()));
  rewriter.mergeBlocks(loop.getBody(), body, arguments);
  rewriter.replaceOp(loop, smaller);
}

template <typename LoopOp>
static LogicalResult simplifyParallel(LoopOp loop, RewriterBase &rewriter,
                                      Prover &prover,
                                      const RangeOptions &options) {
  SmallVector<SCFAxis, 1> axes = getAxes(loop);
  for (const SCFAxis &axis : axes)
    if (axis.evaluate(prover).neverRuns(prover, loop))
      return replaceIfMapsStayValid(rewriter, loop, getInits(loop));
  if (!options.promoteSingleIter || keepsDimensions(loop))
    return rewriter.notifyMatchFailure(loop, "it may run");

  SmallVector<unsigned> kept;
  for (auto [position, axis] : llvm::enumerate(axes)) {
    Value variable = loop.getBody()->getArgument(position);
    auto start = dyn_cast<Value>(axis.lower);
    if (!axis.evaluate(prover).runsOnce(prover, loop) ||
        (start && isDimensionOnly(start) && !canBecomeDimension(variable)))
      kept.push_back(position);
    else if (!variable.use_empty())
      replaceKeepingMapsValid(rewriter, variable,
                              asValue(rewriter, loop.getLoc(), axis.lower));
  }
  if (kept.size() == axes.size())
    return rewriter.notifyMatchFailure(loop, "no dimension has one point");
  if (kept.empty())
    inlineBody(rewriter, loop);
  else
    keepDimensions(rewriter, loop, kept);
  return success();
}

void populateSCFTrivialLoopPatterns(RewritePatternSet &patterns,
                                    const RangeOptions &options) {
  addRangePattern<scf::ForOp>(patterns, options, "RemoveTrivialSCFFor",
                              simplifyFor);
  addRangePattern<scf::ParallelOp>(
      patterns, options, "RemoveTrivialSCFParallel", simplifyParallel);
  addRangePattern<scf::ForallOp>(patterns, options, "RemoveTrivialSCFForall",
                                 simplifyParallel);
}

} // namespace mlir::ext
