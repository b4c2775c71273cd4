//===- Description.cpp - What sources said of a value ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Description.h"

namespace mlir::ext::detail {

/// An atom between the least and the greatest of `options`. It is not kept
/// within its type, for that would say that `x + 100` does not wrap even where
/// the other option is chosen.
static LinearForm buildChoice(Algebra &algebra, ArrayRef<LinearForm> options,
                              ArrayRef<SmallVector<Clause, 0>> unlessChosen) {
  WideInterval hull{kInfinity, -kInfinity};
  for (const LinearForm &option : options) {
    auto [low, high] = algebra.getInterval(option);
    hull = {std::min(hull.low, low), std::max(hull.high, high)};
  }
  LinearForm least = algebra.min(options);
  LinearForm greatest = algebra.max(options);
  AtomId atom = algebra.addAtom(hull);
  algebra.getAtom(atom).kind = Atom::Kind::Choice;
  LinearForm choice = LinearForm::ofAtom(atom);
  algebra.addFact(atom, choice - least);
  algebra.addFact(atom, greatest - choice);
  for (auto [option, clauses] : llvm::zip(options, unlessChosen)) {
    for (const Clause &clause : clauses) {
      // Unlike the options, the condition is needed.
      for (const LinearForm &form : clause)
        algebra.addOperand(atom, form);
      for (const LinearForm &difference : {choice - option, option - choice}) {
        Clause either = clause;
        either.push_back(difference);
        algebra.addClause(atom, std::move(either));
      }
    }
  }
  return choice;
}

/// Whether some value lies within all the bounds, whatever those are.
static bool alwaysLeavesRoom(const Algebra &algebra, WideInterval range,
                             ArrayRef<LinearForm> lower,
                             ArrayRef<LinearForm> upper) {
  for (const LinearForm &bound : lower)
    range.low = std::max(range.low, algebra.getInterval(bound).high);
  for (const LinearForm &bound : upper)
    range.high = std::min(range.high, algebra.getInterval(bound).low);
  return range.low <= range.high;
}

LinearForm Description::buildForm(Algebra &algebra, WideInterval range,
                                  Place place, RegionId variesIn) {
  if (!value.isKnown() && !options.empty() &&
      llvm::all_of(options, std::mem_fn(&LinearForm::isKnown)))
    value = llvm::all_equal(options)
                ? options.front()
                : buildChoice(algebra, options, unlessChosen);
  if (isPlainValue())
    return value;

  bool hasSteps = origin.isKnown() && stride.isKnown() &&
                  origin.getTerms().size() < kMaxTerms &&
                  algebra.getInterval(stride).high > 0;
  AtomId atom = algebra.addAtom(
      hasSteps ? WideInterval{0, kInfinity}
               : WideInterval{divideCeil(range.low, divisor),
                              divideFloor(range.high, divisor)});
  algebra.getAtom(atom).variesIn = variesIn;
  LinearForm form = LinearForm::ofAtom(atom, hasSteps ? 1 : divisor);
  if (hasSteps) {
    LinearForm offset = algebra.multiply(stride, form);
    form = origin + offset;
    if (!form.isKnown())
      return LinearForm::ofAtom(algebra.addAtom(range));
    if (!stride.isConstant()) {
      algebra.addFact(atom, stride - 1);
      algebra.addFact(atom, offset);
      algebra.addClause(atom, {-offset, offset - stride});
    }
  }
  for (const LinearForm &bound : lower)
    algebra.addFact(atom, form - bound);
  for (const LinearForm &bound : upper) {
    // Where whole steps lead to the end, the last one starts a step before it.
    bool isWhole = hasSteps && algebra.isMultipleOf(bound + 1 - origin, stride);
    algebra.addFact(atom, isWhole ? bound + 1 - stride - form : bound - form);
  }
  const Atom &result = algebra.getAtom(atom);
  if (result.interval.isPoint() && result.facts.empty())
    return hasSteps ? origin + stride * result.interval.low
                    : LinearForm(result.interval.low * divisor);
  bool holdsEverywhere =
      hasSteps ? stride.isConstant() && result.facts.empty()
               : result.facts.empty() ||
                     (divisor == 1 &&
                      alwaysLeavesRoom(algebra, range, lower, upper));
  // The facts have narrowed the products with a symbolic step too.
  if (!holdsEverywhere)
    for (AtomId id = atom; id != algebra.getNumAtoms(); ++id)
      algebra.setPlace(id, place);
  return form;
}

} // namespace mlir::ext::detail
