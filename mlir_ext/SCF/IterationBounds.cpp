//===- IterationBounds.cpp - Bounds for all iterations --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/IterationBounds.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/SCF/LoopAxes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {
using namespace affine;

/// A constant bound this large says no more than that the value has 32 bits.
static constexpr int64_t kTypeLimit = std::numeric_limits<int32_t>::max() - 1;

AffineExpr IterationBounds::importOrFold(Value value) {
  if (std::optional<int64_t> constant = prover.get(value).getConstantValue())
    return AffineSum().add(*constant).build(context);
  return import(value);
}

SmallVector<AffineExpr, 2>
IterationBounds::importOrFold(const AppliedMap &applied) {
  return llvm::map_to_vector<2>(applied.map.getResults(), [&](AffineExpr expr) {
    expr = substitute(expr, [&](AffineExpr leaf) {
      return importOrFold(
          applied.operands[getOperandPosition(leaf, applied.map.getNumDims())]);
    });
    return expr && expr.isPureAffine() ? expr : AffineExpr();
  });
}

BoundSearch::Ends IterationBounds::getEnds(Value value) {
  Ends ends;
  Operation *op = value.getDefiningOp();
  if (std::optional<LoopAxis> axis = findAxis(value);
      axis && !axis->isUnsigned) {
    ends.lower = importOrFold(axis->lower);
    for (AffineExpr end : importOrFold(axis->upper))
      ends.upper.push_back(AffineSum(end).add(-1).build(context));
  } else if (isa_and_present<AffineApplyOp>(op)) {
    ends.lower = ends.upper = importOrFold(getAppliedMap(op));
  } else if (isa_and_present<AffineMinOp, AffineMaxOp>(op)) {
    ends.options = importOrFold(getAppliedMap(op));
  } else if (isa_and_present<arith::MinSIOp, arith::MaxSIOp>(op)) {
    ends.options = {importOrFold(op->getOperand(0)),
                    importOrFold(op->getOperand(1))};
  }
  if (!ends.options.empty())
    (isa<AffineMinOp, arith::MinSIOp>(op) ? ends.upper : ends.lower) =
        ends.options;

  auto [low, high] = prover.getInterval(prover.get(value));
  if (low && *low > -kTypeLimit)
    ends.lower.push_back(AffineSum().add(*low).build(context));
  if (high && *high < kTypeLimit)
    ends.upper.insert(ends.upper.begin(),
                      AffineSum().add(*high).build(context));
  return ends;
}

SmallVector<AppliedMap> IterationBounds::findUpperBounds(Operation *newLoop,
                                                         Value value,
                                                         size_t count) {
  SmallVector<AppliedMap> bounds;
  if (!value.getType().isIndex())
    return bounds;
  loop = newLoop;
  unsigned width = prover.getWidth(value);
  search(importOrFold(value), /*isUpper=*/true, [&](ArrayRef<AffineExpr> list) {
    AppliedMap bound = toMap(list);
    if (fitsIndex(bound.map, width) && !llvm::is_contained(bounds, bound))
      bounds.push_back(std::move(bound));
    return bounds.size() == count;
  });
  return bounds;
}

} // namespace mlir::ext::detail
