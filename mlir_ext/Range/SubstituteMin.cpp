//===- SubstituteMin.cpp - Bounds from a callback -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/SubstituteMin.h"

#include "mlir_ext/Range/internal/AffineSum.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::ext {
using namespace detail;

static unsigned getNestingDepth(Value value) {
  unsigned depth = 0;
  for (Region *region = value.getParentRegion();
       region && region->getParentOp(); region = region->getParentRegion())
    ++depth;
  return depth;
}

namespace {
class Substitution {
public:
  Substitution(AffineMapAndOperands &result, const GetMinMaxExprFn &getMinMax)
      : result(result), getMinMax(getMinMax) {}

  AffineExpr getLowerBound(AffineExpr expr);

private:
  using Bounds = std::optional<std::pair<AffineExpr, AffineExpr>>;

  Value getValue(AffineExpr expr) const {
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      return result.dims[dim.getPosition()];
    auto symbol = dyn_cast<AffineSymbolExpr>(expr);
    return symbol ? result.symbols[symbol.getPosition()] : Value();
  }
  AffineExpr unify(AffineExpr expr);
  Bounds getBounds(Value value);

  AffineMapAndOperands &result;
  const GetMinMaxExprFn &getMinMax;
  DenseMap<Value, Bounds> known;
  DenseMap<Value, AffineExpr> leaves;
};
} // namespace

/// Gives each value one name, so that its occurrences cancel. A symbol stays a
/// symbol, since it may be a divisor.
AffineExpr Substitution::unify(AffineExpr expr) {
  DenseMap<AffineExpr, AffineExpr> renamed;
  expr.walk([&](AffineExpr part) {
    Value value = getValue(part);
    if (!value)
      return;
    AffineExpr first = leaves.try_emplace(value, part).first->second;
    if (isa<AffineDimExpr>(part) || isa<AffineSymbolExpr>(first))
      renamed[part] = first;
  });
  return expr.replace(renamed);
}

Substitution::Bounds Substitution::getBounds(Value value) {
  auto [it, isNew] = known.try_emplace(value);
  if (isNew)
    if (Bounds bounds = getMinMax(value, result.dims, result.symbols))
      it->second = {unify(bounds->first), unify(bounds->second)};
  return it->second;
}

AffineExpr Substitution::getLowerBound(AffineExpr expr) {
  // A callback's bounds may lead in a circle; each step is sound by itself.
  constexpr unsigned maxSteps = 256;
  expr = unify(expr);
  DenseSet<AffineExpr> stuck;
  for (unsigned step = 0; step != maxSteps; ++step) {
    // Inner values first: their bounds may cancel against outer ones.
    AffineExpr leaf;
    unsigned deepest = 0;
    expr.walk([&](AffineExpr part) {
      Value value = getValue(part);
      if (!value || stuck.contains(part) || !getBounds(value))
        return;
      if (unsigned depth = getNestingDepth(value); depth >= deepest) {
        deepest = depth;
        leaf = part;
      }
    });
    if (!leaf)
      break;
    auto [min, max] = getBounds(getValue(leaf)).value_or(std::pair(leaf, leaf));
    AffineExpr bound = substituteBound(expr, /*isUpper=*/false, leaf, min, max);
    if (!bound || anyPart(bound, [&](AffineExpr part) { return part == leaf; }))
      stuck.insert(leaf);
    if (bound)
      expr = bound;
  }
  return expr;
}

AffineMapAndOperands substituteMin(affine::AffineMinOp minOp,
                                   const GetMinMaxExprFn &getMinMax) {
  AffineMapAndOperands result{
      {}, minOp.getDimOperands(), minOp.getSymbolOperands()};
  Substitution substitution(result, getMinMax);
  SmallVector<AffineExpr> bounds;
  for (AffineExpr expr : minOp.getMap().getResults())
    bounds.push_back(substitution.getLowerBound(expr));

  AffineMap map = AffineMap::get(result.dims.size(), result.symbols.size(),
                                 bounds, minOp.getContext());
  SmallVector<Value> operands = result.dims;
  llvm::append_range(operands, result.symbols);
  affine::canonicalizeMapAndOperands(&map, &operands);
  return {map,
          SmallVector<Value>(ArrayRef(operands).take_front(map.getNumDims())),
          SmallVector<Value>(ArrayRef(operands).drop_front(map.getNumDims()))};
}

} // namespace mlir::ext
