//===- SubstituteMin.cpp - Bounds from a callback -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/SubstituteMin.h"

#include "mlir_ext/AffineUtils/BoundSearch.h"

namespace mlir::ext {
using namespace detail;

namespace {
/// Replaces each value that the callback has bounds for.
class CallbackSearch final : public BoundSearch {
public:
  CallbackSearch(affine::AffineMinOp minOp, const GetMinMaxExprFn &getMinMax)
      : BoundSearch(minOp.getContext(), IfStuck::Keep), getMinMax(getMinMax),
        dims(minOp.getDimOperands()), symbols(minOp.getSymbolOperands()) {}

private:
  bool hasToGo(Value value) override { return !getEnds(value).lower.empty(); }

  Ends getEnds(Value value) override {
    auto [it, isNew] = known.try_emplace(value);
    if (auto bounds = isNew ? getMinMax(value, dims, symbols) : std::nullopt) {
      SmallVector<Value> operands = dims;
      llvm::append_range(operands, symbols);
      it->second.lower = {import(bounds->first, dims.size(), operands)};
      it->second.upper = {import(bounds->second, dims.size(), operands)};
    }
    return it->second;
  }

  const GetMinMaxExprFn &getMinMax;
  SmallVector<Value> dims, symbols;
  DenseMap<Value, Ends> known;
};
} // namespace

AffineMapAndOperands substituteMin(affine::AffineMinOp minOp,
                                   const GetMinMaxExprFn &getMinMax) {
  CallbackSearch search(minOp, getMinMax);
  // Each result is its own bound, which has to do if one overflows.
  AppliedMap applied = getAppliedMap(minOp);
  SmallVector<AffineExpr> bounds;
  for (AffineExpr expr : search.import(applied))
    llvm::append_range(bounds, search.findFirst(expr, /*isUpper=*/false));
  if (bounds.size() == applied.map.getNumResults())
    applied = canonicalizeOperands(search.toMap(bounds));

  ArrayRef<Value> operands = applied.operands;
  unsigned numDims = applied.map.getNumDims();
  return {applied.map, SmallVector<Value>(operands.take_front(numDims)),
          SmallVector<Value>(operands.drop_front(numDims))};
}

} // namespace mlir::ext
