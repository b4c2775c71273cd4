//===- AffineSum.cpp - Checked arithmetic on affine expressions -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/AffineSum.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::ext::detail {

AffineSum &AffineSum::add(Wide value) {
  hasOverflowed |= !isFinite(value) || !isFinite(constant + value);
  if (!hasOverflowed)
    constant += value;
  return *this;
}

AffineSum &AffineSum::add(AffineExpr expr, Wide scale) {
  hasOverflowed |= !expr || !fitsInt64(scale);
  if (hasOverflowed || scale == 0)
    return *this;
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return add(number.getValue() * scale);
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr)) {
    if (expr.getKind() == AffineExprKind::Add)
      return add(binary.getLHS(), scale).add(binary.getRHS(), scale);
    auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
    if (factor && expr.getKind() == AffineExprKind::Mul)
      return add(binary.getLHS(), factor.getValue() * scale);
  }
  auto *same =
      llvm::find_if(terms, [&](Term term) { return term.expr == expr; });
  if (same == terms.end())
    terms.push_back({expr, scale});
  else if (same->coefficient == -scale)
    terms.erase(same);
  else
    same->coefficient += scale;
  return *this;
}

AffineExpr AffineSum::build(MLIRContext *context) const {
  if (hasOverflowed || !fitsInt64(constant))
    return {};
  AffineExpr sum;
  for (auto [expr, coefficient] : terms) {
    if (!fitsInt64(coefficient))
      return {};
    if (coefficient != 1)
      expr = expr * static_cast<int64_t>(coefficient);
    sum = sum ? sum + expr : expr;
  }
  auto offset = static_cast<int64_t>(constant);
  if (!sum)
    return getAffineConstantExpr(offset, context);
  return offset == 0 ? sum : sum + offset;
}

static AffineExpr
substituteInFactors(AffineExpr term,
                    function_ref<AffineExpr(AffineExpr)> replace) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(term);
  if (!binary)
    return replace(term);
  AffineExpr lhs = substitute(binary.getLHS(), replace);
  AffineExpr rhs = substitute(binary.getRHS(), replace);
  if (!lhs || !rhs)
    return {};
  if (!isDivision(term))
    return multiply(lhs, rhs);
  auto divisor = dyn_cast<AffineConstantExpr>(rhs);
  return divisor && divisor.getValue() < 1
             ? AffineExpr()
             : getAffineBinaryOpExpr(term.getKind(), lhs, rhs);
}

AffineExpr multiply(AffineExpr lhs, AffineExpr rhs) {
  if (isa<AffineConstantExpr>(lhs))
    std::swap(lhs, rhs);
  if (auto factor = dyn_cast<AffineConstantExpr>(rhs))
    return AffineSum().add(lhs, factor.getValue()).build(lhs.getContext());
  return lhs * rhs;
}

AffineExpr substitute(AffineExpr expr,
                      function_ref<AffineExpr(AffineExpr)> replace) {
  AffineSum sum(expr);
  AffineSum result = sum;
  result.terms.clear();
  for (auto [term, coefficient] : sum.terms)
    result.add(substituteInFactors(term, replace), coefficient);
  return result.build(expr.getContext());
}

static AffineExpr boundTerm(AffineExpr term, bool isUpper, AffineExpr leaf,
                            AffineExpr leafLower, AffineExpr leafUpper) {
  auto hasLeaf = [&](AffineExpr expr) {
    return anyPart(expr, [&](AffineExpr part) { return part == leaf; });
  };
  if (term == leaf)
    return isUpper ? leafUpper : leafLower;
  if (!hasLeaf(term))
    return term;
  auto binary = cast<AffineBinaryOpExpr>(term);
  AffineExpr divisor = binary.getRHS();
  auto number = dyn_cast<AffineConstantExpr>(divisor);
  if (!isDivision(term) || hasLeaf(divisor) ||
      (number && number.getValue() < 1))
    return {};
  if (term.getKind() == AffineExprKind::Mod)
    return isUpper ? AffineSum(divisor).add(-1).build(term.getContext())
                   : getAffineConstantExpr(0, term.getContext());
  AffineExpr dividend =
      substituteBound(binary.getLHS(), isUpper, leaf, leafLower, leafUpper);
  return dividend ? getAffineBinaryOpExpr(term.getKind(), dividend, divisor)
                  : AffineExpr();
}

AffineExpr substituteBound(AffineExpr expr, bool isUpper, AffineExpr leaf,
                           AffineExpr leafLower, AffineExpr leafUpper) {
  AffineSum sum(expr);
  AffineSum bound = sum;
  bound.terms.clear();
  for (auto [term, coefficient] : sum.terms)
    bound.add(boundTerm(term, isUpper == (coefficient > 0), leaf, leafLower,
                        leafUpper),
              coefficient);
  return bound.build(expr.getContext());
}

} // namespace mlir::ext::detail
