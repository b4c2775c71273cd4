//===- AffineMaps.cpp - How upstream treats affine maps -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/internal/AffineMaps.h"

namespace mlir::ext::detail {
using namespace affine;

bool isLinearAndSmall(AffineMap map) {
  return !hasHugeConstant(map) &&
         llvm::none_of(map.getResults(), [](AffineExpr expr) {
           return anyPart(expr, isNonLinear);
         });
}

/// A constant, an operand, or the sum of the two, which has only one form.
static bool isElementary(AffineExpr expr) {
  auto sum = dyn_cast<AffineBinaryOpExpr>(expr);
  auto offset = sum ? dyn_cast<AffineConstantExpr>(sum.getRHS()) : nullptr;
  return !sum || (expr.getKind() == AffineExprKind::Add && offset &&
                  offset.getValue() != 0 &&
                  isa<AffineDimExpr, AffineSymbolExpr>(sum.getLHS()));
}

CanonicalMaps::Rows CanonicalMaps::getRows(AffineMap map) {
  if (!isLinearAndSmall(map) ||
      (!llvm::all_of(map.getResults(), isElementary) &&
       simplifyAffineMap(map) != map))
    return std::nullopt;
  SmallVector<int64_t, 0> rows;
  SmallVector<bool> isUsed(map.getNumInputs());
  for (AffineExpr expr : map.getResults()) {
    AffineSum sum(expr);
    size_t row = rows.size();
    rows.resize(row + isUsed.size());
    for (auto [leaf, coefficient] : sum.terms) {
      unsigned position = getOperandPosition(leaf, map.getNumDims());
      rows[row + position] = static_cast<int64_t>(coefficient);
      isUsed[position] = true;
    }
    rows.push_back(static_cast<int64_t>(sum.constant));
  }
  if (llvm::is_contained(isUsed, false))
    return std::nullopt;
  return rows;
}

/// Whether upstream would neither compose, fold, merge nor reclassify any.
static bool areCanonical(ValueRange operands, unsigned numDims) {
  for (auto [position, operand] : llvm::enumerate(operands)) {
    if (llvm::is_contained(operands.take_front(position), operand))
      return false;
    Operation *producer = operand.getDefiningOp();
    if (producer && (isa<AffineApplyOp, AffineDelinearizeIndexOp>(producer) ||
                     producer->hasTrait<OpTrait::ConstantLike>()))
      return false;
    Role role = getRole(operand);
    if (role == Role::Unknown ||
        role == (position < numDims ? Role::Symbol : Role::Dimension))
      return false;
  }
  return true;
}

/// Whether loop intervals make a result constant, or order two results.
static bool mayPrune(AffineMap map, ArrayRef<int64_t> rows,
                     ValueRange operands) {
  SmallVector<WideInterval, 4> ranges;
  for (size_t i = operands.size(); i < rows.size(); i += operands.size() + 1)
    ranges.push_back({rows[i], rows[i]});
  for (auto [position, operand] : llvm::enumerate(operands)) {
    WideInterval loop = getIntervalForUpstream(operand);
    if (loop.low >= loop.high)
      return true;
    for (auto [result, range] : llvm::enumerate(ranges)) {
      int64_t scale = rows[result * (operands.size() + 1) + position];
      range.low += multiplySaturating(scale > 0 ? loop.low : loop.high, scale);
      range.high += multiplySaturating(scale > 0 ? loop.high : loop.low, scale);
    }
  }
  for (size_t i = 0; i != ranges.size(); ++i)
    for (size_t j = 0; j != i; ++j)
      if (ranges[i].high <= ranges[j].low || ranges[j].high <= ranges[i].low ||
          map.getResult(i) == map.getResult(j))
        return true;
  return false;
}

bool CanonicalMaps::isCanonical(AffineMap map, ValueRange operands,
                                bool isLoopBound) {
  if (operands.empty() && map.isSingleConstant())
    return !isHuge(map.getSingleConstantResult());
  auto [it, isNew] = known.try_emplace(map);
  if (isNew)
    it->second = getRows(map);
  const Rows &rows = it->second;
  return rows && areCanonical(operands, map.getNumDims()) &&
         !(isLoopBound && mayPrune(map, *rows, operands));
}

} // namespace mlir::ext::detail
