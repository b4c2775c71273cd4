//===- Description.cpp - What sources said of a value ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Description.h"

namespace mlir::ext::detail {

/// A value with a longer form gets an atom of its own, which bounds the cost of
/// all that is computed from it.
static constexpr size_t kMaxTerms = 64;

/// An atom between the least and the greatest of `options`.
///
/// Nothing that holds only of the chosen option may leak out through it. So an
/// option with conditional facts gives no more than its interval. Nor is the
/// atom kept within its type, for that would say that `x + 100` does not wrap
/// even where the other option is chosen.
static LinearForm buildChoice(Algebra &algebra, ArrayRef<LinearForm> options,
                              ArrayRef<SmallVector<Clause, 0>> unlessChosen) {
  WideInterval hull{kInfinity, -kInfinity};
  SmallVector<LinearForm, 2> lows, highs;
  for (const LinearForm &option : options) {
    auto [low, high] = algebra.getInterval(option);
    hull = {std::min(hull.low, low), std::max(hull.high, high)};
    bool isConditional = algebra.isConditional(option);
    lows.push_back(isConditional ? low : option);
    highs.push_back(isConditional ? high : option);
  }
  LinearForm least = algebra.min(lows);
  LinearForm greatest = algebra.max(highs);
  AtomId atom = algebra.addAtom(hull);
  LinearForm choice = LinearForm::ofAtom(atom);
  algebra.addFact(atom, choice - least);
  algebra.addFact(atom, greatest - choice);
  for (auto [option, clauses] : llvm::zip(options, unlessChosen)) {
    if (algebra.isConditional(option))
      continue;
    for (const Clause &clause : clauses) {
      for (const LinearForm &difference : {choice - option, option - choice}) {
        Clause either = clause;
        either.push_back(difference);
        algebra.addClause(atom, std::move(either));
      }
      algebra.getAtom(atom).isConditional |=
          llvm::any_of(clause, [&](const LinearForm &form) {
            return algebra.isConditional(form);
          });
    }
  }
  return choice;
}

LinearForm Description::buildForm(Algebra &algebra, WideInterval range,
                                  bool alwaysHolds) {
  if (!value.isKnown() && !options.empty() &&
      llvm::all_of(options, std::mem_fn(&LinearForm::isKnown)))
    value = llvm::all_equal(options)
                ? options.front()
                : buildChoice(algebra, options, unlessChosen);
  if (value.isKnown() && value.getTerms().size() <= kMaxTerms)
    return value;

  bool hasSteps = origin.isKnown() && stride.isKnown() &&
                  origin.getTerms().size() < kMaxTerms &&
                  algebra.getInterval(stride).high > 0;
  AtomId atom = algebra.addAtom(
      hasSteps ? WideInterval{0, kInfinity}
               : WideInterval{divideCeil(range.low, divisor),
                              divideFloor(range.high, divisor)});
  auto relatesAtoms = [](const LinearForm &form) {
    return !form.getTerms().empty();
  };
  // With constant bounds alone, some value always satisfies the facts.
  algebra.getAtom(atom).isConditional =
      !alwaysHolds &&
      ((hasSteps && (relatesAtoms(origin) || relatesAtoms(stride))) ||
       llvm::any_of(lower, relatesAtoms) || llvm::any_of(upper, relatesAtoms));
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
  return form;
}

} // namespace mlir::ext::detail
