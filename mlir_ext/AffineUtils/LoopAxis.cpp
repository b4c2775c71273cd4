//===- LoopAxis.cpp - One view of any loop's bounds -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/LoopAxis.h"

namespace mlir::ext::detail {
using namespace affine;

int64_t getStep(AffineForOp loop) {
  return std::max<int64_t>(loop.getStepAsInt(), 1);
}

LoopAxis getAxis(AffineForOp loop) {
  return {loop.getBody()->getArgument(0),
          {loop.getLowerBoundMap(), loop.getLowerBoundOperands()},
          {loop.getUpperBoundMap(), loop.getUpperBoundOperands()},
          getStep(loop)};
}

LoopAxes getAxes(AffineParallelOp loop) {
  LoopAxes axes;
  for (auto [position, step] : llvm::enumerate(loop.getSteps()))
    axes.push_back(
        {loop.getBody()->getArgument(position),
         {loop.getLowerBoundMap(position), loop.getLowerBoundsOperands()},
         {loop.getUpperBoundMap(position), loop.getUpperBoundsOperands()},
         std::max<int64_t>(step, 1)});
  return axes;
}

void setAxes(RewriterBase &rewriter, AffineForOp loop,
             ArrayRef<LoopAxis> axes) {
  assert(axes.size() == 1 && "an affine.for has one axis");
  const LoopAxis &axis = axes.front();
  rewriter.startOpModification(loop);
  loop.setLowerBound(axis.lower.operands, axis.lower.map);
  loop.setUpperBound(axis.upper.operands, axis.upper.map);
  if (axis.step != loop.getStepAsInt())
    loop.setStep(axis.step);
  rewriter.finalizeOpModification(loop);
}

/// One side's bounds as affine.parallel stores them: a map, and group sizes.
static std::pair<AppliedMap, DenseIntElementsAttr>
joinBounds(Builder &builder, ArrayRef<LoopAxis> axes,
           AppliedMap LoopAxis::*side) {
  SmallVector<AppliedMap> bounds;
  for (const LoopAxis &axis : axes)
    bounds.push_back(axis.*side);
  SmallVector<Value, 4> operands = alignOperands(bounds);
  SmallVector<AffineExpr> results;
  SmallVector<int32_t> groups;
  for (const AppliedMap &bound : bounds) {
    llvm::append_range(results, bound.map.getResults());
    groups.push_back(static_cast<int32_t>(bound.map.getNumResults()));
  }
  AffineMap first = bounds.front().map;
  AffineMap joined = AffineMap::get(first.getNumDims(), first.getNumSymbols(),
                                    results, builder.getContext());
  return {canonicalizeOperands({joined, operands}),
          builder.getI32TensorAttr(groups)};
}

void setAxes(RewriterBase &rewriter, AffineParallelOp loop,
             ArrayRef<LoopAxis> axes) {
  auto [lower, lowerGroups] = joinBounds(rewriter, axes, &LoopAxis::lower);
  auto [upper, upperGroups] = joinBounds(rewriter, axes, &LoopAxis::upper);
  llvm::append_range(lower.operands, upper.operands);
  rewriter.startOpModification(loop);
  loop->setOperands(lower.operands);
  loop.setLowerBoundsMap(lower.map);
  loop.setUpperBoundsMap(upper.map);
  loop.setLowerBoundsGroupsAttr(lowerGroups);
  loop.setUpperBoundsGroupsAttr(upperGroups);
  loop.setStepsAttr(rewriter.getI64ArrayAttr(
      llvm::map_to_vector(axes, std::mem_fn(&LoopAxis::step))));
  rewriter.finalizeOpModification(loop);
}

AffineParallelOp buildLike(RewriterBase &rewriter, AffineParallelOp loop,
                           ArrayRef<LoopAxis> axes) {
  auto other = cast<AffineParallelOp>(rewriter.cloneWithoutRegions(*loop));
  setAxes(rewriter, other, axes);
  Block *body = rewriter.createBlock(&other.getRegion());
  for (const LoopAxis &axis : axes)
    body->addArgument(rewriter.getIndexType(), axis.variable.getLoc());
  return other;
}

WideInterval getConstantEnds(AffineForOp loop) {
  WideInterval ends;
  if (loop.hasConstantLowerBound())
    ends.low = loop.getConstantLowerBound();
  if (loop.hasConstantUpperBound())
    ends.high = Wide{loop.getConstantUpperBound()} - 1;
  if (isFinite(ends.low) && isFinite(ends.high) && ends.low <= ends.high) {
    int64_t step = getStep(loop);
    ends.high = ends.low + divideFloor(ends.high - ends.low, step) * step;
  }
  return ends;
}

} // namespace mlir::ext::detail
