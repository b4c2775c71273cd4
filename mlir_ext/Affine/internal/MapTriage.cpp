//===- MapTriage.cpp - What upstream would do to a map --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/MapTriage.h"

#include "mlir_ext/Range/internal/AffineSum.h"
#include "mlir_ext/Range/internal/Divisions.h"
#include "mlir_ext/Range/internal/Prover.h"
#include "llvm/Support/SaveAndRestore.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {
using namespace affine;

/// How far a chain of affine.apply ops is followed. A longer one counts as
/// unsafe until its start has been composed.
static constexpr unsigned kMaxApplies = 64;
/// Upstream's simplification takes time quadratic in the first of these, and
/// exponential in the second.
static constexpr unsigned kMaxLeaves = 256;
static constexpr unsigned kMaxNestedDivisions = 6;

static bool isNonLinear(AffineExpr expr) {
  return isDivision(expr) ||
         (expr.getKind() == AffineExprKind::Mul &&
          !isa<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS()));
}

static unsigned getPosition(AffineExpr leaf, unsigned numDims) {
  auto dim = dyn_cast<AffineDimExpr>(leaf);
  return dim ? dim.getPosition()
             : numDims + cast<AffineSymbolExpr>(leaf).getPosition();
}

const MapTriage::Traits &MapTriage::getTraits(AffineMap map) {
  auto [it, isNew] = traits.try_emplace(map);
  Traits &result = it->second;
  if (!isNew)
    return result;
  ArrayRef<AffineExpr> exprs = map.getResults();
  result.isHarmless =
      !hasHugeConstant(map) && llvm::none_of(exprs, [](AffineExpr expr) {
        return anyPart(expr, isNonLinear);
      });
  result.isSettled = result.isHarmless && simplifyAffineMap(map) == map;
  if (!result.isSettled)
    return result;
  SmallVector<bool> isUsed(map.getNumInputs());
  for (AffineExpr expr : exprs) {
    AffineSum sum(expr);
    size_t row = result.rows.size();
    result.rows.resize(row + isUsed.size());
    for (auto [leaf, coefficient] : sum.terms) {
      unsigned position = getPosition(leaf, map.getNumDims());
      result.rows[row + position] = static_cast<int64_t>(coefficient);
      isUsed[position] = true;
    }
    result.rows.push_back(static_cast<int64_t>(sum.constant));
  }
  result.isSettled = !llvm::is_contained(isUsed, false);
  return result;
}

/// Whether upstream would neither compose, fold, merge nor reclassify any.
static bool areSettled(ValueRange operands, unsigned numDims) {
  for (auto [position, operand] : llvm::enumerate(operands)) {
    if (llvm::is_contained(operands.take_front(position), operand))
      return false;
    Operation *producer = operand.getDefiningOp();
    if (producer && (isa<AffineApplyOp, AffineDelinearizeIndexOp>(producer) ||
                     producer->hasTrait<OpTrait::ConstantLike>()))
      return false;
    bool isDim = position < numDims;
    if (isDim ? !isAffineInductionVar(operand) && isValidSymbol(operand)
              : !isValidSymbol(operand) && isValidDim(operand))
      return false;
  }
  return true;
}

/// What upstream knows of an operand: the constant bounds of its loop.
static Interval getLoopInterval(Value operand) {
  Interval range;
  AffineForOp loop = getForInductionVarOwner(operand);
  if (!loop)
    return range;
  if (loop.hasConstantLowerBound())
    range.low = loop.getConstantLowerBound();
  if (loop.hasConstantUpperBound())
    range.high = Wide{loop.getConstantUpperBound()} - 1;
  if (isFinite(range.low) && isFinite(range.high) && range.low <= range.high)
    range.high =
        range.low + divideFloor(range.high - range.low, loop.getStepAsInt()) *
                        loop.getStepAsInt();
  return range;
}

/// Whether loop intervals make a result constant, or order two results.
static bool mayPrune(AffineMap map, ArrayRef<int64_t> rows,
                     ValueRange operands) {
  SmallVector<Interval, 4> ranges;
  for (size_t i = operands.size(); i < rows.size(); i += operands.size() + 1)
    ranges.push_back({rows[i], rows[i]});
  for (auto [position, operand] : llvm::enumerate(operands)) {
    Interval loop = getLoopInterval(operand);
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

/// Upstream's arithmetic overflows on a huge constant, and on the interval of a
/// loop that never runs it drops every result of a bound.
static bool isHazard(Value value) {
  if (isa<BlockArgument>(value)) {
    Interval range = getLoopInterval(value);
    return range.low > range.high;
  }
  APInt constant;
  return matchPattern(value, m_ConstantInt(&constant)) &&
         isHuge(constant.getSExtValue());
}

bool MapTriage::composesHarmlessly(AffineMap map, ValueRange operands) {
  if (!getTraits(map).isHarmless)
    return false;
  SmallVector<Value, 8> pending = operands;
  for (unsigned numApplies = 0, numLeaves = 0; !pending.empty();) {
    Value value = pending.pop_back_val();
    auto apply = value.getDefiningOp<AffineApplyOp>();
    if (apply ? ++numApplies > kMaxApplies ||
                    !getTraits(apply.getMap()).isHarmless
              : ++numLeaves > kMaxLeaves || isHazard(value))
      return false;
    if (apply)
      llvm::append_range(pending, apply.getMapOperands());
  }
  return true;
}

namespace {
/// Looks at an expression as it will be once its operands are composed in.
class ChainScan {
public:
  /// Returns whether `expr` holds a division by a symbol.
  bool scan(AffineExpr expr, unsigned numDims, ValueRange operands);

  bool isUnsafe = false;
  bool isSemiAffine = false;
  bool hasMod = false;

private:
  unsigned numApplies = 0;
  unsigned numLeaves = 0;
  unsigned numOpenDivisions = 0;
};
} // namespace

bool ChainScan::scan(AffineExpr expr, unsigned numDims, ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    isUnsafe |= isHuge(constant.getValue());
    return false;
  }
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary) {
    Value operand = operands[getPosition(expr, numDims)];
    auto apply = operand.getDefiningOp<AffineApplyOp>();
    isUnsafe |= apply ? ++numApplies > kMaxApplies
                      : ++numLeaves > kMaxLeaves || isHazard(operand);
    return apply && !isUnsafe &&
           scan(apply.getMap().getResult(0), apply.getMap().getNumDims(),
                apply.getMapOperands());
  }
  llvm::SaveAndRestore nested(numOpenDivisions,
                              numOpenDivisions + isDivision(expr));
  isUnsafe |= numOpenDivisions > kMaxNestedDivisions;
  if (isUnsafe)
    return false;
  bool lhsDivides = scan(binary.getLHS(), numDims, operands);
  bool rhsDivides = scan(binary.getRHS(), numDims, operands);
  auto number = dyn_cast<AffineConstantExpr>(binary.getRHS());
  isSemiAffine |= !number && isNonLinear(expr);
  if (!isDivision(expr))
    return lhsDivides || rhsDivides;
  hasMod |= expr.getKind() == AffineExprKind::Mod;
  // Upstream can crash on a quotient by a symbol of another such division.
  isUnsafe |= number ? number.getValue() < 1
                     : lhsDivides && expr.getKind() != AffineExprKind::Mod;
  return !number || lhsDivides;
}

/// Upstream takes the least `x mod c` to be at the least x, though x may pass a
/// multiple of c.
static bool hasWrongModBound(AffineMap map, ValueRange operands,
                             bool isLoopBound) {
  SmallVector<std::optional<int64_t>> lows;
  SmallVector<std::optional<int64_t>> highs;
  auto narrow = [](Wide end) {
    return fitsInt64(end) ? std::optional(static_cast<int64_t>(end))
                          : std::nullopt;
  };
  for (Value operand : operands) {
    Interval range = getLoopInterval(operand);
    lows.push_back(narrow(range.low));
    highs.push_back(narrow(range.high));
  }
  auto getBound = [&](AffineExpr expr, bool isUpper) {
    return getBoundForAffineExpr(expr, map.getNumDims(), map.getNumSymbols(),
                                 lows, highs, isUpper);
  };
  auto isMisjudged = [&](AffineExpr expr) {
    if (expr.getKind() != AffineExprKind::Mod)
      return false;
    auto mod = cast<AffineBinaryOpExpr>(expr);
    auto modulus = dyn_cast<AffineConstantExpr>(mod.getRHS());
    if (!modulus || getBound(mod, /*isUpper=*/false).value_or(0) <= 0)
      return false;
    std::optional<int64_t> low = getBound(mod.getLHS(), /*isUpper=*/false);
    std::optional<int64_t> high = getBound(mod.getLHS(), /*isUpper=*/true);
    return !low || !high ||
           divideFloor(*low, modulus.getValue()) !=
               divideFloor(*high, modulus.getValue());
  };
  return llvm::any_of(map.getResults(), [&](AffineExpr result) {
    return (isLoopBound && isMisjudged(result)) ||
           anyPart(result, [&](AffineExpr part) {
             return isDivision(part) &&
                    isMisjudged(cast<AffineBinaryOpExpr>(part).getLHS());
           });
  });
}

static bool hideAllButApplies(Value value, ValueFacts &) {
  return !value.getDefiningOp<AffineApplyOp>();
}

AffineMap cancelDivisions(Operation *op, AffineMap map, ValueRange operands) {
  Prover prover;
  prover.onlySource = hideAllButApplies;
  return removeDivisions(prover, op, map, operands);
}

static bool isUnsafe(AffineMap map, ValueRange operands, bool isLoopBound) {
  ChainScan chain;
  for (AffineExpr expr : map.getResults())
    chain.scan(expr, map.getNumDims(), operands);
  if (chain.isUnsafe || (!chain.isSemiAffine && !chain.hasMod))
    return chain.isUnsafe;

  AffineMap composed = map;
  SmallVector<Value> composedOperands = operands;
  fullyComposeAffineMapAndOperands(&composed, &composedOperands);
  canonicalizeMapAndOperands(&composed, &composedOperands);
  if (!isWellFormed(composed))
    return true;
  if (chain.isSemiAffine) {
    // Upstream can mix up the terms of a semi-affine sum; compare normal forms.
    Prover prover;
    prover.onlySource = hideAllButApplies;
    SmallVector<Quantity, 2> before = prover.get(map, operands);
    if (!llvm::all_of(before, std::mem_fn(&Quantity::isKnown)))
      return true;
    for (AffineMap after : {composed, simplifyAffineMap(composed)})
      if (before != prover.get(after, composedOperands))
        return true;
    if (before != prover.get(simplifyAffineMap(map), operands))
      return true;
  }
  return chain.hasMod &&
         (hasWrongModBound(composed, composedOperands, isLoopBound) ||
          hasWrongModBound(simplifyAffineMap(composed), composedOperands,
                           isLoopBound));
}

MapTriage::Verdict MapTriage::judge(AffineMap map, ValueRange operands,
                                    bool isLoopBound) {
  const Traits &known = getTraits(map);
  if (known.isSettled && areSettled(operands, map.getNumDims()) &&
      !(isLoopBound && mayPrune(map, known.rows, operands)))
    return Verdict::Settled;
  return composesHarmlessly(map, operands) ||
                 !isUnsafe(map, operands, isLoopBound)
             ? Verdict::MayChange
             : Verdict::Unsafe;
}

} // namespace mlir::ext::detail
