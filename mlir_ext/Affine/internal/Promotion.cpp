//===- Promotion.cpp - Inlining loops that run once -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/Loops.h"
#include "mlir_ext/Range/internal/AffineOperands.h"

namespace mlir::ext::detail {
using namespace affine;

/// The only value of `inductionVariable`, if it has one and that can replace
/// it.
static std::optional<AppliedMap> findOnlyValue(Prover &prover, Operation *loop,
                                               const AffineAxis &axis,
                                               Value inductionVariable) {
  if (!axis.evaluate(prover).runsOnce(prover, loop))
    return std::nullopt;
  AppliedMap start = axis.lower;
  if (start.map.getNumResults() > 1) {
    start.map = simplifyExtremum(prover, loop, start.map, start.operands,
                                 /*isMax=*/true);
    start = tidy(start);
  }
  if (!canReplaceWithMax(inductionVariable, start))
    return std::nullopt;
  return start;
}

LogicalResult promoteSingleIteration(RewriterBase &rewriter, Prover &prover,
                                     AffineForOp loop) {
  Value inductionVariable = loop.getInductionVar();
  std::optional<AppliedMap> start =
      findOnlyValue(prover, loop, getAxis(loop), inductionVariable);
  SmallVector<Value> arguments = {inductionVariable};
  llvm::append_range(arguments, loop.getInits());
  if (!start || !canReplaceWithBlock(loop, loop.getBody(), arguments))
    return failure();
  rewriter.setInsertionPoint(loop);
  if (!inductionVariable.use_empty())
    arguments[0] =
        materializeExtremum(rewriter, loop.getLoc(), *start, /*isMax=*/true);
  replaceWithBlock(rewriter, loop, loop.getBody(), arguments);
  return success();
}

LogicalResult promoteSingleIterations(RewriterBase &rewriter, Prover &prover,
                                      AffineParallelOp &loop) {
  // To reduce one float with the identity can change its sign or its NaN.
  bool mayVanish = llvm::all_of(loop.getResultTypes(),
                                [](Type type) { return type.isIntOrIndex(); });
  SmallVector<AffineAxis> kept;
  SmallVector<Value> arguments;
  SmallVector<unsigned> keptPositions;
  rewriter.setInsertionPoint(loop);
  for (auto [position, argument] : llvm::enumerate(loop.getIVs())) {
    AffineAxis axis = getAxis(loop, position);
    std::optional<AppliedMap> start;
    if (mayVanish || !kept.empty() || position + 1 != loop.getNumDims())
      start = findOnlyValue(prover, loop, axis, argument);
    arguments.push_back(start && !argument.use_empty()
                            ? materializeExtremum(rewriter, loop.getLoc(),
                                                  *start, /*isMax=*/true)
                            : Value(argument));
    if (!start) {
      kept.push_back(axis);
      keptPositions.push_back(position);
    }
  }
  if (kept.size() == arguments.size())
    return failure();
  if (kept.empty()) {
    replaceWithBlock(rewriter, loop, loop.getBody(), arguments);
    loop = nullptr;
    return success();
  }

  auto smaller = cast<AffineParallelOp>(rewriter.cloneWithoutRegions(*loop));
  setAxes(rewriter, smaller, kept);
  Block *body = rewriter.createBlock(&smaller.getRegion());
  for (unsigned position : keptPositions)
    arguments[position] = body->addArgument(rewriter.getIndexType(),
                                            loop.getIVs()[position].getLoc());
  rewriter.mergeBlocks(loop.getBody(), body, arguments);
  rewriter.replaceOp(loop, smaller);
  loop = smaller;
  return success();
}

} // namespace mlir::ext::detail
