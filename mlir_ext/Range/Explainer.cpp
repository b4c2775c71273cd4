//===- Explainer.cpp - Says what could not be proved ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Explainer.h"

#include "mlir_ext/AffineUtils/AffineSum.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::detail {

std::string Explainer::name(Measure measure) {
  if (std::optional<int64_t> constant = measure.get(prover).getConstantValue())
    return std::to_string(*constant);
  if (measure.isVScale)
    return "vscale";
  if (!names)
    names.emplace(root, OpPrintingFlags().assumeVerified());
  std::string text;
  llvm::raw_string_ostream os(text);
  measure.value.printAsOperand(os, *names);
  if (!measure.dimension)
    return text;
  return "dim(" + text + ", " + std::to_string(*measure.dimension) + ")";
}

std::string Explainer::print(const Obligation &obligation, AffineExpr expr) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return std::to_string(constant.getValue());
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return name(
        obligation.inputs[getOperandPosition(expr, obligation.numDims)]);
  AffineExprKind kind = expr.getKind();
  const char *symbol = kind == AffineExprKind::Add        ? " + "
                       : kind == AffineExprKind::Mul      ? " * "
                       : kind == AffineExprKind::Mod      ? " mod "
                       : kind == AffineExprKind::FloorDiv ? " floordiv "
                                                          : " ceildiv ";
  return "(" + print(obligation, binary.getLHS()) + symbol +
         print(obligation, binary.getRHS()) + ")";
}

/// Each term stands on the side on which it is positive.
std::string Explainer::printInequality(const Obligation &obligation) {
  AffineSum sum(obligation.expr);
  std::array<SmallVector<std::string, 2>, 2> sides;
  auto printMagnitude = [](Wide number) {
    return std::to_string(static_cast<uint64_t>(number < 0 ? -number : number));
  };
  for (auto [term, scale] : sum.terms)
    sides[scale > 0].push_back(
        (scale == 1 || scale == -1 ? "" : printMagnitude(scale) + " * ") +
        print(obligation, term));
  if (sum.constant != 0)
    sides[sum.constant > 0].push_back(printMagnitude(sum.constant));
  auto join = [](ArrayRef<std::string> side) {
    return side.empty() ? "0" : llvm::join(side, " + ");
  };
  return join(sides[0]) + " <= " + join(sides[1]);
}

/// An end that is this far out only repeats the type.
static bool isTelling(std::optional<int64_t> end, unsigned width = 64) {
  return end && !isHuge(*end) && fitsIndex(Wide{*end} + (*end > 0), width);
}

std::string Explainer::describe(Operation *at, Measure measure) {
  Quantity quantity = measure.get(prover);
  unsigned width = measure.dimension || measure.isVScale
                       ? 64
                       : prover.getWidth(measure.value);
  auto [low, high] = prover.getInterval(at, quantity);
  SmallVector<std::string, 3> facts;
  if (isTelling(low, width))
    facts.push_back("at least " + std::to_string(*low));
  if (isTelling(high, width))
    facts.push_back("at most " + std::to_string(*high));
  if (int64_t divisor = prover.findDivisor(at, quantity); divisor > 1)
    facts.push_back("a multiple of " + std::to_string(divisor));
  if (facts.empty())
    return "nothing is known of " + name(measure);
  return name(measure) + " is " + llvm::join(facts, " and ");
}

std::string Explainer::explain(Operation *at,
                               ArrayRef<Obligation> obligations) {
  const Obligation *obligation =
      llvm::find_if(obligations, [&](const Obligation &one) {
        return one.expr && !one.isProved(prover, at);
      });
  if (obligation == obligations.end())
    return "";
  std::string text = "it needs " + printInequality(*obligation);
  std::optional<int64_t> least =
      prover.getInterval(at, obligation->slack).lower;
  text += isTelling(least)
              ? ", which may fail by up to " + std::to_string(-*least)
              : ", which may fail";

  SmallVector<std::string, 2> known;
  for (auto [position, input] : llvm::enumerate(obligation->inputs)) {
    Quantity quantity = input.get(prover);
    bool isUsed = position < obligation->numDims
                      ? obligation->expr.isFunctionOfDim(position)
                      : obligation->expr.isFunctionOfSymbol(
                            position - obligation->numDims);
    if (isUsed && quantity.isKnown() && !quantity.getConstantValue())
      known.push_back(describe(at, input));
  }
  return known.empty() ? text : text + " (" + llvm::join(known, "; ") + ")";
}

} // namespace mlir::ext::detail
