//===- BoundSearch.cpp - Bounds without certain values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/BoundSearch.h"

#include "mlir_ext/AffineUtils/AffineSum.h"

namespace mlir::ext::detail {

/// The substitutions that one search may try. Bounds may lead in a circle.
static constexpr int kMaxSteps = 256;

BoundSearch::~BoundSearch() = default;

AffineExpr BoundSearch::import(Value value) {
  auto [it, isNew] = positions.try_emplace(value, values.size());
  if (isNew)
    values.push_back(value);
  return getAffineSymbolExpr(it->second, context);
}

AffineExpr BoundSearch::import(AffineExpr expr, unsigned numDims,
                               ValueRange operands) {
  AffineExpr imported = substitute(expr, [&](AffineExpr leaf) {
    return import(operands[getOperandPosition(leaf, numDims)]);
  });
  return imported && (ifStuck == IfStuck::Keep || imported.isPureAffine())
             ? imported
             : AffineExpr();
}

SmallVector<AffineExpr, 2> BoundSearch::import(const AppliedMap &applied) {
  return llvm::map_to_vector<2>(applied.map.getResults(), [&](AffineExpr expr) {
    return import(expr, applied.map.getNumDims(), applied.operands);
  });
}

unsigned BoundSearch::getDepth(Region *region) {
  SmallVector<Region *> climbed;
  for (; region && region->getParentOp() && !depths.contains(region);
       region = region->getParentRegion())
    climbed.push_back(region);
  unsigned depth = depths.lookup(region);
  for (Region *inner : llvm::reverse(climbed))
    depths[inner] = ++depth;
  return depth;
}

bool BoundSearch::isInside(Value value, Operation *op) {
  Region *region = value.getParentRegion();
  return getDepth(region) > getDepth(op->getParentRegion()) &&
         op->isAncestor(region->getParentOp());
}

/// In one region, results come after block arguments, which they may use.
AffineExpr BoundSearch::findInnermost(AffineExpr expr) {
  AffineExpr innermost;
  std::pair<unsigned, bool> latest;
  expr.walk([&](AffineExpr part) {
    auto symbol = dyn_cast<AffineSymbolExpr>(part);
    if (!symbol || keptLeaves.contains(part))
      return;
    Value value = values[symbol.getPosition()];
    std::pair place(getDepth(value.getParentRegion()), isa<OpResult>(value));
    if ((!innermost || place >= latest) && hasToGo(value)) {
      innermost = part;
      latest = place;
    }
  });
  return innermost;
}

bool BoundSearch::searchFrom(AffineExpr expr, bool isUpper, Accept accept) {
  if (!expr)
    return false;
  AffineExpr leaf = findInnermost(expr);
  if (!leaf || --stepsLeft < 0)
    return (!leaf || ifStuck == IfStuck::Keep) && accept(expr);

  Ends ends = getEnds(values[cast<AffineSymbolExpr>(leaf).getPosition()]);
  // Often only one of the two ends is needed.
  ends.lower.emplace_back();
  ends.upper.emplace_back();
  llvm::SmallDenseSet<AffineExpr> tried;
  for (AffineExpr upper : ends.upper) {
    for (AffineExpr lower : ends.lower) {
      AffineExpr bound = substituteBound(expr, isUpper, leaf, lower, upper);
      if (!bound || !tried.insert(bound).second)
        continue;
      if (ifStuck == IfStuck::Keep &&
          anyPart(bound, [&](AffineExpr part) { return part == leaf; }))
        keptLeaves.insert(leaf);
      if (searchFrom(bound, isUpper, accept))
        return true;
      if (stepsLeft < 0)
        return false;
    }
  }

  SmallVector<AffineExpr> ofAllOptions;
  auto addBound = [&](ArrayRef<AffineExpr> bound) {
    llvm::append_range(ofAllOptions, bound);
    return true;
  };
  if (!ends.options.empty() &&
      llvm::all_of(ends.options,
                   [&](AffineExpr one) {
                     return searchFrom(
                         substituteBound(expr, isUpper, leaf, one, one),
                         isUpper, addBound);
                   }) &&
      accept(ofAllOptions))
    return true;

  if (ifStuck == IfStuck::Fail)
    return false;
  keptLeaves.insert(leaf);
  return searchFrom(expr, isUpper, accept);
}

void BoundSearch::search(AffineExpr expr, bool isUpper, Accept accept) {
  keptLeaves.clear();
  stepsLeft = kMaxSteps;
  searchFrom(expr, isUpper, accept);
}

SmallVector<AffineExpr, 2> BoundSearch::findFirst(AffineExpr expr,
                                                  bool isUpper) {
  SmallVector<AffineExpr, 2> first;
  search(expr, isUpper, [&](ArrayRef<AffineExpr> bound) {
    first.assign(bound.begin(), bound.end());
    return true;
  });
  return first;
}

AppliedMap BoundSearch::toMap(ArrayRef<AffineExpr> exprs) const {
  SmallVector<unsigned> used;
  for (AffineExpr expr : exprs)
    expr.walk([&](AffineExpr part) {
      if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
        used.push_back(symbol.getPosition());
    });
  llvm::sort(used);
  used.erase(llvm::unique(used), used.end());

  AffineMap ofSymbols = AffineMap::get(0, values.size(), exprs, context);
  SmallVector<Value, 4> dims, symbols;
  DenseMap<AffineExpr, AffineExpr> leaves;
  for (unsigned position : used) {
    bool isSymbol = hasToBeSymbol(ofSymbols, position);
    leaves[getAffineSymbolExpr(position, context)] =
        isSymbol ? getAffineSymbolExpr(symbols.size(), context)
                 : getAffineDimExpr(dims.size(), context);
    (isSymbol ? symbols : dims).push_back(values[position]);
  }
  AppliedMap applied{ofSymbols.replace(leaves, dims.size(), symbols.size()),
                     dims};
  llvm::append_range(applied.operands, symbols);
  return applied;
}

} // namespace mlir::ext::detail
