//===- Loops.cpp - One view of affine.for and affine.parallel -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/Loops.h"

#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/AffineSum.h"

#include "mlir/IR/IntegerSet.h"

namespace mlir::ext::detail {
using namespace affine;

SmallVector<Value, 4> alignOperands(MutableArrayRef<AppliedMap> maps) {
  MLIRContext *context = maps.front().map.getContext();
  SmallVector<Value, 4> dims;
  SmallVector<Value, 4> symbols;
  auto findOrAdd = [](SmallVectorImpl<Value> &list, Value value) {
    size_t position = llvm::find(list, value) - list.begin();
    if (position == list.size())
      list.push_back(value);
    return static_cast<unsigned>(position);
  };
  SmallVector<SmallVector<unsigned, 4>, 2> positions;
  for (const auto &[map, operands] : maps) {
    positions.emplace_back();
    for (auto [index, operand] : llvm::enumerate(operands))
      positions.back().push_back(
          findOrAdd(index < map.getNumDims() ? dims : symbols, operand));
  }
  SmallVector<Value, 4> all = dims;
  llvm::append_range(all, symbols);
  for (auto [applied, moved] : llvm::zip_equal(maps, positions)) {
    unsigned numDims = applied.map.getNumDims();
    if (numDims == dims.size() && applied.operands == all)
      continue;
    SmallVector<AffineExpr, 4> renamed;
    for (auto [index, position] : llvm::enumerate(moved))
      renamed.push_back(index < numDims
                            ? getAffineDimExpr(position, context)
                            : getAffineSymbolExpr(position, context));
    applied = {
        applied.map.replaceDimsAndSymbols(ArrayRef(renamed).take_front(numDims),
                                          ArrayRef(renamed).drop_front(numDims),
                                          dims.size(), symbols.size()),
        all};
  }
  return all;
}

AppliedMap tidy(AppliedMap applied) {
  if (applied.operands.empty())
    return applied;
  if (applied.map.isSingleConstant())
    return {AffineMap::get(0, 0, applied.map.getResult(0)), {}};
  AppliedMap tidied = applied;
  canonicalizeMapAndOperands(&tidied.map, &tidied.operands);
  return isWellFormed(tidied.map) ? tidied : applied;
}

AffineMap getConstraintMap(IntegerSet set) {
  return AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                        set.getConstraints(), set.getContext());
}

AffineAxis getAxis(AffineForOp loop, unsigned /*position*/) {
  return {{loop.getLowerBoundMap(), loop.getLowerBoundOperands()},
          {loop.getUpperBoundMap(), loop.getUpperBoundOperands()},
          loop.getStepAsInt()};
}

AffineAxis getAxis(AffineParallelOp loop, unsigned position) {
  return {{loop.getLowerBoundMap(position), loop.getLowerBoundsOperands()},
          {loop.getUpperBoundMap(position), loop.getUpperBoundsOperands()},
          loop.getSteps()[position]};
}

void setAxes(RewriterBase &rewriter, AffineForOp loop,
             ArrayRef<AffineAxis> axes) {
  const auto &[lower, upper, step] = axes.front();
  rewriter.startOpModification(loop);
  loop.setLowerBound(lower.operands, lower.map);
  loop.setUpperBound(upper.operands, upper.map);
  if (step != loop.getStepAsInt())
    loop.setStep(step);
  rewriter.finalizeOpModification(loop);
}

/// One side's bounds as affine.parallel stores them: a map, and group sizes.
static std::pair<AppliedMap, DenseIntElementsAttr>
joinBounds(Builder &builder, ArrayRef<AffineAxis> axes,
           AppliedMap AffineAxis::*side) {
  SmallVector<AppliedMap> bounds;
  for (const AffineAxis &axis : axes)
    bounds.push_back(axis.*side);
  SmallVector<Value, 4> operands = alignOperands(bounds);
  SmallVector<AffineExpr> results;
  SmallVector<int32_t> groups;
  for (const AppliedMap &bound : bounds) {
    llvm::append_range(results, bound.map.getResults());
    groups.push_back(static_cast<int32_t>(bound.map.getNumResults()));
  }
  AffineMap first = bounds.front().map;
  return {tidy({AffineMap::get(first.getNumDims(), first.getNumSymbols(),
                               results, builder.getContext()),
                operands}),
          builder.getI32TensorAttr(groups)};
}

void setAxes(RewriterBase &rewriter, AffineParallelOp loop,
             ArrayRef<AffineAxis> axes) {
  auto [lower, lowerGroups] = joinBounds(rewriter, axes, &AffineAxis::lower);
  auto [upper, upperGroups] = joinBounds(rewriter, axes, &AffineAxis::upper);
  llvm::append_range(lower.operands, upper.operands);
  rewriter.startOpModification(loop);
  loop->setOperands(lower.operands);
  loop.setLowerBoundsMap(lower.map);
  loop.setUpperBoundsMap(upper.map);
  loop.setLowerBoundsGroupsAttr(lowerGroups);
  loop.setUpperBoundsGroupsAttr(upperGroups);
  loop.setStepsAttr(rewriter.getI64ArrayAttr(
      llvm::map_to_vector(axes, std::mem_fn(&AffineAxis::step))));
  rewriter.finalizeOpModification(loop);
}

bool canReplaceWithMax(Value value, const AppliedMap &applied) {
  if (applied.map.getNumResults() == 1)
    return canReplaceWithMap(value, applied.map, applied.operands);
  return llvm::all_of(applied.operands,
                      [](Value operand) { return isValidSymbol(operand); }) ||
         !isNeededAsDimension(value);
}

Value materializeExtremum(RewriterBase &rewriter, Location location,
                          const AppliedMap &applied, bool isMax) {
  if (applied.map.getNumResults() == 1)
    return materialize(rewriter, location, applied.map, applied.operands);
  if (isMax)
    return AffineMaxOp::create(rewriter, location, applied.map,
                               applied.operands);
  return AffineMinOp::create(rewriter, location, applied.map, applied.operands);
}

} // namespace mlir::ext::detail
