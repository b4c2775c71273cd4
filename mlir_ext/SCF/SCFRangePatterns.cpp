//===- SCFRangePatterns.cpp - Loops that run once or never ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/SCFRangePatterns.h"

#include "mlir_ext/Arith/Conditions.h"
#include "mlir_ext/Range/LastIteration.h"
#include "mlir_ext/Range/PackedAxes.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ParallelLoops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext {
using namespace detail;

/// The bounds of an unsigned loop are known not to be negative by now.
static Operation *buildGuard(RewriterBase &rewriter, scf::ForOp loop) {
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
  return guard;
}

static LogicalResult simplifyFor(scf::ForOp loop, PatternRewriter &rewriter,
                                 RangeProver &prover,
                                 const RangeOptions &options) {
  return removeTrivialLoop(rewriter, prover, options,
                           {loop, getAxis(loop), loop.getInitArgs()},
                           [&] { return buildGuard(rewriter, loop); });
}

static LogicalResult foldFor(scf::ForOp loop, PatternRewriter &rewriter,
                             RangeProver &prover, const RangeOptions &) {
  if (loop.getNumResults() == 0)
    return rewriter.notifyMatchFailure(loop, "it has no result");
  return computeLastIteration(rewriter, prover,
                              {loop, getAxis(loop), loop.getInitArgs()});
}

static ValueRange getInits(scf::ParallelOp loop) { return loop.getInitVals(); }
static ValueRange getInits(scf::ForallOp loop) { return loop.getOutputs(); }

static void inlineBefore(RewriterBase &rewriter, Block *block, Operation *op) {
  assert(llvm::all_of(block->getArguments(), std::mem_fn(&Value::use_empty)) &&
         "the arguments have been replaced");
  rewriter.inlineBlockBefore(block, op,
                             SmallVector<Value>(block->getArguments()));
}

///   scf.parallel (%i) = (%a) ... init(%x) { body; scf.reduce(%y) {f} }
///   ->  body with i = a; f(%x, %y)
static LogicalResult inlineBody(RewriterBase &rewriter, scf::ParallelOp loop,
                                ArrayRef<Substitution> variables) {
  auto reduce = cast<scf::ReduceOp>(loop.getBody()->getTerminator());
  SmallVector<Substitution> arguments;
  SmallVector<Value> sources;
  for (auto [region, init, operand] : llvm::zip_equal(
           reduce.getReductions(), loop.getInitVals(), reduce.getOperands())) {
    arguments.push_back({region.getArgument(0), init});
    arguments.push_back({region.getArgument(1), operand});
    sources.push_back(region.front().getTerminator()->getOperand(0));
  }
  // These come last, since a reduction's operand may be one of them.
  llvm::append_range(arguments, variables);
  return tryRestructure(rewriter, loop, arguments, sources, [&] {
    inlineBefore(rewriter, loop.getBody(), loop);
    SmallVector<Value> results;
    for (Region &region : reduce.getReductions()) {
      Operation *result = region.front().getTerminator();
      inlineBefore(rewriter, &region.front(), loop);
      results.push_back(result->getOperand(0));
      rewriter.eraseOp(result);
    }
    rewriter.eraseOp(reduce);
    return results;
  });
}

/// Each insertion goes onto the latest value of the output that it names.
///
///   scf.forall ... shared_outs(%o = %t) { parallel_insert_slice %s into %o }
///   ->  tensor.insert_slice %s into %t
static LogicalResult inlineBody(RewriterBase &rewriter, scf::ForallOp loop,
                                ArrayRef<Substitution> variables) {
  SmallVector<Value> results = loop.getOutputs();
  return tryRestructure(rewriter, loop, variables, results, [&] {
    scf::InParallelOp terminator = loop.getTerminator();
    rewriter.setInsertionPoint(terminator);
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
    rewriter.replaceAllUsesWith(loop.getRegionOutArgs(), loop.getOutputs());
    inlineBefore(rewriter, loop.getBody(), loop);
    return results;
  });
}

template <typename LoopOp>
static LogicalResult simplifyParallel(LoopOp loop, PatternRewriter &rewriter,
                                      RangeProver &prover,
                                      const RangeOptions &options) {
  LoopAxes axes = getAxes(loop);
  if (hasEmptyAxis(prover, loop, axes))
    return replaceWithInits(rewriter, loop, getInits(loop));
  if (!options.promoteSingleIter || keepsDimensions(loop))
    return rewriter.notifyMatchFailure(loop, "it may run");

  UnitAxes units = findUnitAxes(prover, loop, axes);
  if (units.kept.empty())
    return inlineBody(rewriter, loop, units.dropped);
  return dropUnitAxes(rewriter, loop, units, [&] {
    SmallVector<Range> all = getRanges(loop);
    return buildLike(
        rewriter, loop,
        llvm::map_to_vector(units.kept, [&](unsigned i) { return all[i]; }));
  });
}

template <typename LoopOp>
static LogicalResult unpackParallel(LoopOp loop, PatternRewriter &rewriter,
                                    RangeProver &prover, const RangeOptions &) {
  std::optional<PackedAxis> packed = findPackedAxis(prover, getAxes(loop));
  if (!packed || keepsDimensions(loop))
    return rewriter.notifyMatchFailure(loop, "no axis is only taken apart");
  return unpackAxis(rewriter, loop, *packed, [&] {
    auto digits = llvm::map_to_vector(packed->extents, [&](int64_t extent) {
      return Range{rewriter.getIndexAttr(0), rewriter.getIndexAttr(extent),
                   rewriter.getIndexAttr(1)};
    });
    SmallVector<Range> ranges = getRanges(loop);
    ranges.insert(ranges.erase(&ranges[packed->position]), digits.begin(),
                  digits.end());
    return buildLike(rewriter, loop, ranges);
  });
}

///   scf.if (%lb < %ub) { scf.for %i = %lb to %ub {...} }
///   ->  scf.for %i = %lb to %ub {...}
static LogicalResult removeLoopGuard(scf::IfOp guard, PatternRewriter &rewriter,
                                     RangeProver &prover,
                                     const RangeOptions &) {
  Operation *loop = getSoleGuardedLoop(guard);
  if (!loop)
    return rewriter.notifyMatchFailure(guard, "it guards more than a loop");
  Value condition = guard.getCondition();
  return removeGuardOfLoop(
      rewriter, prover, guard, findAxes(loop), [&](ArrayRef<Quantity> runs) {
        return prover.refuteOutcomes(guard, {{condition, false}}, runs);
      });
}

void populateSCFGuardPatterns(RewritePatternSet &patterns,
                              const RangeOptions &options) {
  addRangePatterns<decideFirstOperand, scf::IfOp>(patterns, options,
                                                  "DecideSCFIfByRange");
  addRangePattern<scf::IfOp>(patterns, options, "RemoveSCFIfAroundLoop",
                             removeLoopGuard);
}

void populateSCFTrivialLoopPatterns(RewritePatternSet &patterns,
                                    const RangeOptions &options) {
  addRangePattern<scf::ForOp>(patterns, options, "RemoveTrivialSCFFor",
                              simplifyFor);
  addRangePattern<scf::ForOp>(patterns, options, "ComputeLastIteration",
                              foldFor);
  addRangePattern<scf::ParallelOp>(patterns, options, "UnpackParallelAxis",
                                   unpackParallel);
  addRangePattern<scf::ForallOp>(patterns, options, "UnpackParallelAxis",
                                 unpackParallel);
  addRangePattern<scf::ParallelOp>(
      patterns, options, "RemoveTrivialSCFParallel", simplifyParallel);
  addRangePattern<scf::ForallOp>(patterns, options, "RemoveTrivialSCFForall",
                                 simplifyParallel);
}

void registerSCFRangePatterns(DialectRegistry &registry) {
  for (PopulateRangePatternsFn populate :
       {populateSCFTrivialLoopPatterns, populateSCFGuardPatterns})
    registerRangePatterns(registry, scf::SCFDialect::getDialectNamespace(),
                          populate);
}

} // namespace mlir::ext
