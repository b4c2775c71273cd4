//===- MapHazards.cpp - Maps that upstream gets wrong ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/MapHazards.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/SimplifyMap.h"
#include "mlir_ext/Upstream/internal/AffineMaps.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {
using namespace affine;

/// How far a chain of affine.apply ops is followed. A longer one counts as
/// unsafe until its start has been composed.
static constexpr unsigned kMaxApplies = 64;
/// Upstream's simplification takes time quadratic in the first of these, and
/// exponential in the second.
static constexpr unsigned kMaxLeaves = 256;
static constexpr unsigned kMaxNestedDivisions = 6;

/// Upstream's arithmetic overflows on a huge constant. On the interval of a
/// loop that never runs it drops every result of a bound, and it divides by a
/// step of 0. And it asks of each
/// operand whether it is a symbol, however long that takes.
static bool isHazard(Value value) {
  if (isa<BlockArgument>(value)) {
    auto loop = dyn_cast_if_present<AffineForOp>(getAffineLoopOf(value));
    if (!loop)
      return false;
    WideInterval range = getConstantEnds(loop);
    return range.low > range.high || loop.getStepAsInt() <= 0;
  }
  std::optional<int64_t> constant = getConstantInteger(value);
  return constant ? isHuge(*constant) : !isQuickToClassify(value);
}

bool MapHazards::isPlain(AffineMap map) {
  auto [it, isNew] = plainMaps.try_emplace(map);
  if (isNew)
    it->second = isLinearAndSmall(map);
  return it->second;
}

bool MapHazards::composesPlainly(AffineMap map, ValueRange operands) {
  if (!isPlain(map))
    return false;
  SmallVector<Value, 8> pending = operands;
  for (unsigned numApplies = 0, numLeaves = 0; !pending.empty();) {
    Value value = pending.pop_back_val();
    auto apply = value.getDefiningOp<AffineApplyOp>();
    if (apply ? ++numApplies > kMaxApplies || !isPlain(apply.getMap())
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
  bool hasFloorDiv = false;
  bool hasProduct = false;
  bool hasOffset = false;

private:
  unsigned numApplies = 0;
  unsigned numLeaves = 0;
  unsigned numOpenDivisions = 0;
};
} // namespace

/// Upstream puts a constant in the place of its symbol before it simplifies.
static std::optional<int64_t> getNumber(AffineExpr expr, unsigned numDims,
                                        ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  return isa<AffineSymbolExpr>(expr)
             ? getConstantInteger(operands[getOperandPosition(expr, numDims)])
             : std::nullopt;
}

bool ChainScan::scan(AffineExpr expr, unsigned numDims, ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    isUnsafe |= isHuge(constant.getValue());
    return false;
  }
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary) {
    Value operand = operands[getOperandPosition(expr, numDims)];
    auto apply = operand.getDefiningOp<AffineApplyOp>();
    isUnsafe |= apply ? ++numApplies > kMaxApplies
                      : ++numLeaves > kMaxLeaves || isHazard(operand);
    hasOffset |= apply ? isa<AffineConstantExpr>(apply.getMap().getResult(0))
                       : matchPattern(operand, m_Constant());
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
  std::optional<int64_t> number = getNumber(binary.getRHS(), numDims, operands);
  isSemiAffine |= !number && isNonLinear(expr);
  hasFloorDiv |= expr.getKind() == AffineExprKind::FloorDiv;
  hasProduct |= expr.getKind() == AffineExprKind::Mul;
  hasOffset |= number && expr.getKind() == AffineExprKind::Add;
  if (!isDivision(expr))
    return lhsDivides || rhsDivides;
  hasMod |= expr.getKind() == AffineExprKind::Mod;
  // Upstream can crash on a quotient by a symbol of another such division.
  isUnsafe |= number ? *number < 1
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
    WideInterval range = getIntervalForUpstream(operand);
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
  RangeProver prover({}, hideAllButApplies);
  return removeDivisions(prover, op, map, operands);
}

/// Whether each of `candidates` provably has the results of `original`.
static bool haveSameResults(const AppliedMap &original,
                            ArrayRef<AppliedMap> candidates,
                            bool isSemiAffine) {
  RangeProver prover({}, hideAllButApplies);
  SmallVector<Quantity, 2> before = prover.get(original.map, original.operands);
  // A proof could lean on a new divisor's being positive; equal forms cannot.
  auto isSame = [&](const Quantity &lhs, const Quantity &rhs) {
    return isSemiAffine ? (lhs - rhs).getConstantValue() == 0
                        : prover.proveEqual(nullptr, lhs, rhs);
  };
  return llvm::all_of(candidates, [&](const AppliedMap &after) {
    return llvm::all_of_zip(before, prover.get(after.map, after.operands),
                            isSame);
  });
}

bool MapHazards::isUnsafe(AffineMap map, ValueRange operands,
                          bool isLoopBound) {
  if (composesPlainly(map, operands))
    return false;
  ChainScan chain;
  for (AffineExpr expr : map.getResults())
    chain.scan(expr, map.getNumDims(), operands);
  // Upstream takes `e + ((e floordiv c) * c - 1)` to be `e mod c`.
  bool mayFakeMod = chain.hasFloorDiv && chain.hasProduct && chain.hasOffset;
  if (chain.isUnsafe || (!chain.isSemiAffine && !chain.hasMod && !mayFakeMod))
    return chain.isUnsafe;

  // The rest is found out by trying what upstream would do.
  AppliedMap composed{map, operands};
  fullyComposeAffineMapAndOperands(&composed.map, &composed.operands);
  canonicalizeMapAndOperands(&composed.map, &composed.operands);
  if (!isWellFormed(composed.map))
    return true;
  AppliedMap simplified{simplifyAffineMap(composed.map), composed.operands};
  // It can also mix up the terms of a semi-affine sum.
  if ((chain.isSemiAffine || mayFakeMod) &&
      !haveSameResults(
          {map, operands},
          {composed, simplified, {simplifyAffineMap(map), operands}},
          chain.isSemiAffine))
    return true;
  return chain.hasMod &&
         (hasWrongModBound(composed.map, composed.operands, isLoopBound) ||
          hasWrongModBound(simplified.map, composed.operands, isLoopBound));
}

} // namespace mlir::ext::detail
