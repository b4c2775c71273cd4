//===- Divisions.cpp - Removing divisions from maps -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Divisions.h"

#include "mlir_ext/AffineUtils/AffineSum.h"

namespace mlir::ext::detail {

static unsigned countDivisions(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  return binary ? isDivision(expr) + countDivisions(binary.getLHS()) +
                      countDivisions(binary.getRHS())
                : 0;
}

/// The divisor of `expr` if it is a division of this kind by a positive
/// constant, or else 0.
static int64_t getDivisor(AffineExpr expr, AffineExprKind kind) {
  if (expr.getKind() != kind)
    return 0;
  auto number =
      dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS());
  return number ? std::max<int64_t>(number.getValue(), 0) : 0;
}

static AffineExpr getDividend(AffineExpr division) {
  return cast<AffineBinaryOpExpr>(division).getLHS();
}

/// Turns `c * (x floordiv c) + x mod c` into `x`.
static void joinQuotientAndRemainder(AffineSum &sum) {
  for (auto [expr, scale] : llvm::to_vector(sum.terms)) {
    int64_t divisor = getDivisor(expr, AffineExprKind::Mod);
    if (divisor == 0 || !fitsInt64(scale))
      continue;
    AffineSum joined = sum;
    joined.add(expr, -scale)
        .add(getDividend(expr).floorDiv(divisor), -scale * divisor)
        .add(getDividend(expr), scale);
    auto count = [](const AffineSum &candidate) {
      unsigned total = 0;
      for (const AffineSum::Term &term : candidate.terms)
        total += countDivisions(term.expr);
      return total;
    };
    if (!joined.hasOverflowed && count(joined) < count(sum))
      sum = joined;
  }
}

namespace {
/// Proposes simpler expressions. A null expression stands for an overflow.
class DivisionRemover {
public:
  DivisionRemover(Prover &prover, Operation *at, unsigned numDims,
                  ValueRange operands)
      : prover(prover), at(at), numDims(numDims), operands(operands) {}

  AffineExpr simplify(AffineExpr expr);
  LinearForm get(AffineExpr expr) {
    return expr ? prover.get(expr, numDims, operands) : LinearForm::unknown();
  }

private:
  AffineExpr simplifyTerm(AffineExpr term);
  AffineExpr decide(AffineExprKind kind, AffineExpr dividend,
                    AffineExpr divisor);
  AffineExpr divideByConstant(AffineExprKind kind, AffineExpr dividend,
                              int64_t divisor);
  AffineExpr divideBySymbol(AffineExprKind kind, AffineExpr dividend,
                            AffineExpr divisor);
  AffineExpr build(const AffineSum &sum) { return sum.build(at->getContext()); }

  Prover &prover;
  Operation *at;
  unsigned numDims;
  ValueRange operands;
};
} // namespace

/// The division without a division, if its quotient or remainder is constant.
AffineExpr DivisionRemover::decide(AffineExprKind kind, AffineExpr dividend,
                                   AffineExpr divisor) {
  LinearForm lhs = get(dividend);
  LinearForm rhs = get(divisor);
  Algebra &algebra = prover.getAlgebra();
  LinearForm quotient = kind == AffineExprKind::CeilDiv
                            ? algebra.ceilDiv(lhs, rhs)
                            : algebra.floorDiv(lhs, rhs);
  // If the dividend takes every value that its interval allows, the solver can
  // add nothing to the normal form, so it is not asked.
  bool isPlain = rhs.isConstant() && prover.reachesBothEnds(at, lhs);
  auto getConstant = [&](const LinearForm &quantity) -> std::optional<Wide> {
    if (isPlain && !quantity.isConstant())
      return std::nullopt;
    return prover.getConstant(at, quantity);
  };
  if (kind == AffineExprKind::Mod)
    if (auto remainder = getConstant(lhs - algebra.multiply(quotient, rhs)))
      return build(AffineSum().add(*remainder));
  std::optional<Wide> constant = getConstant(quotient);
  if (!constant)
    return {};
  return build(kind == AffineExprKind::Mod
                   ? AffineSum(dividend).add(divisor, -*constant)
                   : AffineSum().add(*constant));
}

AffineExpr DivisionRemover::divideByConstant(AffineExprKind kind,
                                             AffineExpr dividend,
                                             int64_t divisor) {
  bool isMod = kind == AffineExprKind::Mod;
  AffineExpr rhs = getAffineConstantExpr(divisor, at->getContext());
  AffineSum sum(dividend);
  if (sum.hasOverflowed)
    return {};
  AffineSum whole;
  AffineSum rest = AffineSum().add(sum.constant);
  AffineSum unaligned = rest;
  for (auto [term, coefficient] : sum.terms) {
    if (coefficient % divisor == 0) {
      whole.add(term, coefficient / divisor);
      continue;
    }
    int64_t modulus = isMod ? getDivisor(term, kind) : 0;
    if (modulus != 0 && modulus % divisor == 0)
      term = getDividend(term);
    rest.add(term, coefficient);
    LinearForm value = get(term) * coefficient;
    if (!value.isKnown() || value.getStride() % divisor != 0 ||
        value.getConstant() % divisor != 0)
      unaligned.add(term, coefficient);
  }
  AffineExpr lhs = build(rest);
  if (!lhs)
    return {};

  AffineExpr result = decide(kind, lhs, rhs);
  if (!result && isMod && unaligned.terms.size() < rest.terms.size())
    result = decide(kind, build(unaligned), rhs);
  if (!result && !isMod && rest.terms.size() == 1 &&
      rest.terms[0].coefficient == 1) {
    Wide inner = getDivisor(rest.terms[0].expr, kind);
    AffineExpr merged = inner == 0
                            ? AffineExpr()
                            : build(AffineSum(getDividend(rest.terms[0].expr))
                                        .add(rest.constant * inner));
    if (merged && fitsInt64(inner * divisor))
      result = getAffineBinaryOpExpr(kind, merged,
                                     build(AffineSum().add(inner * divisor)));
  }
  if (!result)
    result = getAffineBinaryOpExpr(kind, lhs, rhs);
  return isMod ? result : build(whole.add(result));
}

AffineExpr DivisionRemover::divideBySymbol(AffineExprKind kind,
                                           AffineExpr dividend,
                                           AffineExpr divisor) {
  AffineSum rest(dividend);
  AffineSum whole;
  for (auto [term, coefficient] : llvm::to_vector(rest.terms)) {
    auto product = dyn_cast<AffineBinaryOpExpr>(term);
    bool isProduct = term.getKind() == AffineExprKind::Mul;
    if (term == divisor)
      whole.add(coefficient);
    else if (isProduct && product.getRHS() == divisor)
      whole.add(product.getLHS(), coefficient);
    else if (isProduct && product.getLHS() == divisor)
      whole.add(product.getRHS(), coefficient);
    else
      continue;
    rest.add(term, -coefficient);
  }
  AffineExpr lhs = build(rest);
  if (!lhs)
    return {};
  AffineExpr result = decide(kind, lhs, divisor);
  if (!result)
    result = getAffineBinaryOpExpr(kind, lhs, divisor);
  return kind == AffineExprKind::Mod ? result : build(whole.add(result));
}

AffineExpr DivisionRemover::simplifyTerm(AffineExpr term) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(term);
  if (!binary)
    return term;
  AffineExpr lhs = simplify(binary.getLHS());
  AffineExpr rhs = simplify(binary.getRHS());
  if (!lhs || !rhs)
    return {};
  if (!isDivision(term))
    return multiply(lhs, rhs);
  LinearForm divisor = get(rhs);
  if (!divisor.isConstant())
    return divideBySymbol(term.getKind(), lhs, rhs);
  if (divisor.getConstant() < 1 || !fitsInt64(divisor.getConstant()))
    return {};
  return divideByConstant(term.getKind(), lhs,
                          static_cast<int64_t>(divisor.getConstant()));
}

AffineExpr DivisionRemover::simplify(AffineExpr expr) {
  if (!anyPart(expr, isDivision))
    return expr;
  AffineSum sum(expr);
  joinQuotientAndRemainder(sum);
  AffineSum result = sum;
  result.terms.clear();
  for (auto [term, coefficient] : sum.terms)
    result.add(simplifyTerm(term), coefficient);
  joinQuotientAndRemainder(result);
  return build(result);
}

AffineMap removeDivisions(Prover &prover, Operation *at, AffineMap map,
                          ValueRange operands) {
  DivisionRemover remover(prover, at, map.getNumDims(), operands);
  SmallVector<AffineExpr> results(map.getResults());
  for (AffineExpr &expr : results) {
    AffineExpr simpler = remover.simplify(expr);
    if (!simpler || simpler == expr ||
        countDivisions(simpler) >= countDivisions(expr) ||
        !fitsIndex(
            AffineMap::get(map.getNumDims(), map.getNumSymbols(), simpler),
            prover.getIndexWidth(at->getParentRegion())))
      continue;
    // MLIR rewrites expressions as they are built, so check the end result.
    LinearForm before = remover.get(expr);
    if (prover.proveEqual(at, before, remover.get(simpler)))
      expr = simpler;
  }
  if (ArrayRef(results) == map.getResults())
    return map;
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                        map.getContext());
}

} // namespace mlir::ext::detail
