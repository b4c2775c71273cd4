//===- Solver.cpp - Integer feasibility under a budget --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Fourier-Motzkin elimination, with each row rounded to its integer hull,
// refutes most systems or leads back to a sample. Only when it does neither is
// the Presburger library asked. A clause is split on only if a sample breaks
// it.

#include "mlir_ext/Range/internal/Solver.h"

#include "mlir/Analysis/Presburger/IntegerRelation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Format.h"

#include <algorithm>
#include <optional>

#define DEBUG_TYPE "ext-prover"

namespace mlir::ext::detail {

Wide evaluateAt(const LinearForm &form, ArrayRef<Wide> sample) {
  Wide sum = form.getConstant();
  for (auto [variable, coefficient] : form.getTerms()) {
    Wide product = multiplySaturating(sample[variable], coefficient);
    if (!isFinite(product) || !isFinite(sum))
      return kInfinity;
    sum += product;
  }
  return sum;
}

namespace {
class Solver {
public:
  Solver(const Constraints &constraints, unsigned numVariables, int64_t budget,
         SmallVectorImpl<Wide> &sample)
      : rows(constraints.rows.begin(), constraints.rows.end()),
        clauses(constraints.clauses), numVariables(numVariables),
        budget(budget), sample(sample) {}

  Feasibility splitClauses(unsigned depth);

private:
  /// A variable, and where the rows that bounded it end in `retired`.
  struct Elimination {
    AtomId variable;
    size_t end;
  };

  Feasibility solveRows();
  bool addActive(LinearForm row);
  AtomId chooseVariable() const;
  bool eliminate(AtomId variable);
  bool substituteBack();
  Feasibility askPresburger();
  bool holds(const LinearForm &row) const {
    Wide value = evaluateAt(row, sample);
    return value >= 0 && isFinite(value);
  }

  SmallVector<LinearForm, 16> rows;
  ArrayRef<Clause> clauses;
  unsigned numVariables;
  int64_t budget;
  SmallVectorImpl<Wide> &sample;

  SmallVector<LinearForm, 16> active;
  SmallVector<LinearForm, 16> retired;
  SmallVector<Elimination, 8> eliminations;
};
} // namespace

/// Returns false if `row` cannot hold. To drop a row only weakens the system.
bool Solver::addActive(LinearForm row) {
  budget -= 1 + static_cast<int64_t>(active.size() / 8);
  if (row.getTerms().empty())
    return !row.isKnown() || row.getConstant() >= 0;
  if (int64_t stride = row.getStride(); stride != 1)
    row.divideBy(stride);
  for (LinearForm &other : active) {
    if (other.getTerms() != row.getTerms())
      continue;
    if (row.getConstant() < other.getConstant())
      other = std::move(row);
    return true;
  }
  active.push_back(std::move(row));
  return true;
}

/// Prefers a variable whose elimination loses no integer information, which is
/// so if it has only unit coefficients on one side, and then the fewest rows.
AtomId Solver::chooseVariable() const {
  struct Side {
    int64_t count = 0;
    bool isUnit = true;
  };
  SmallVector<std::array<Side, 2>, 16> sides(numVariables);
  for (const LinearForm &row : active) {
    for (auto [variable, coefficient] : row.getTerms()) {
      Side &side = sides[variable][coefficient < 0];
      ++side.count;
      side.isUnit &= coefficient == 1 || coefficient == -1;
    }
  }
  AtomId best = 0;
  std::optional<std::pair<bool, int64_t>> bestCost;
  for (AtomId variable = 0; variable != numVariables; ++variable) {
    auto [lower, upper] = sides[variable];
    std::pair cost(!lower.isUnit && !upper.isUnit,
                   lower.count * upper.count - lower.count - upper.count);
    if (lower.count + upper.count != 0 && (!bestCost || cost <= *bestCost)) {
      best = variable;
      bestCost = cost;
    }
  }
  return best;
}

/// Returns false at a contradiction.
bool Solver::eliminate(AtomId variable) {
  budget -= 1 + static_cast<int64_t>(active.size() / 2);
  size_t begin = retired.size();
  for (size_t i = active.size(); i-- != 0;) {
    if (active[i].getCoefficient(variable) == 0)
      continue;
    retired.push_back(std::move(active[i]));
    if (i + 1 != active.size())
      active[i] = std::move(active.back());
    active.pop_back();
  }
  assert(retired.size() != begin && "each elimination makes progress");
  eliminations.push_back({variable, retired.size()});
  ArrayRef<LinearForm> bounds = ArrayRef(retired).drop_front(begin);
  for (const LinearForm &lower : bounds) {
    int64_t lowerScale = lower.getCoefficient(variable);
    if (lowerScale < 0)
      continue;
    for (const LinearForm &upper : bounds) {
      int64_t upperScale = -upper.getCoefficient(variable);
      if (upperScale > 0 && budget >= 0 &&
          !addActive(LinearForm::combine(lower, upperScale, upper, lowerScale)))
        return false;
    }
  }
  return true;
}

/// Gives each variable the value nearest to zero that its bounds allow.
bool Solver::substituteBack() {
  sample.assign(numVariables, 0);
  for (size_t i = eliminations.size(); i-- != 0;) {
    AtomId variable = eliminations[i].variable;
    WideInterval range;
    for (size_t j = i ? eliminations[i - 1].end : 0; j != eliminations[i].end;
         ++j) {
      int64_t coefficient = retired[j].getCoefficient(variable);
      Wide rest = evaluateAt(retired[j], sample);
      if (!isFinite(rest))
        return false;
      if (coefficient > 0)
        range.low = std::max(range.low, divideCeil(-rest, coefficient));
      else
        range.high = std::min(range.high, divideFloor(rest, -coefficient));
    }
    if (range.low > range.high)
      return false;
    sample[variable] = std::clamp<Wide>(0, range.low, range.high);
  }
  return true;
}

Feasibility Solver::askPresburger() {
  // The library cannot be interrupted, so it gets only small systems.
  constexpr unsigned maxVariables = 12;
  constexpr int64_t maxCoefficient = 1 << 16;
  budget -= static_cast<int64_t>(4 * rows.size() * numVariables);
  if (budget < 0 || numVariables > maxVariables)
    return Feasibility::OutOfBudget;
  presburger::IntegerPolyhedron system(
      presburger::PresburgerSpace::getSetSpace(numVariables));
  for (const LinearForm &row : rows) {
    // The bounds of types would make each step work on big numbers.
    if (isHuge(row.getConstant()))
      continue;
    SmallVector<int64_t> dense(numVariables + 1);
    for (auto [variable, coefficient] : row.getTerms()) {
      if (std::abs(coefficient) > maxCoefficient)
        return Feasibility::OutOfBudget;
      dense[variable] = coefficient;
    }
    dense.back() = static_cast<int64_t>(row.getConstant());
    system.addInequality(dense);
  }
  auto point = system.findIntegerSample();
  if (!point)
    return Feasibility::Empty;
  constexpr int64_t limit = std::numeric_limits<int64_t>::max();
  for (auto [value, coordinate] : llvm::zip_equal(sample, *point)) {
    if (coordinate > limit || coordinate < -limit)
      return Feasibility::OutOfBudget;
    value = static_cast<int64_t>(coordinate);
  }
  return Feasibility::Feasible;
}

Feasibility Solver::solveRows() {
  active.clear();
  retired.clear();
  eliminations.clear();
  for (const LinearForm &row : rows) {
    if (!addActive(row))
      return Feasibility::Empty;
    if (budget < 0)
      return Feasibility::OutOfBudget;
  }
  while (!active.empty() && budget >= 0)
    if (!eliminate(chooseVariable()))
      return Feasibility::Empty;
  if (budget < 0)
    return Feasibility::OutOfBudget;
  return substituteBack() ? Feasibility::Feasible : askPresburger();
}

Feasibility Solver::splitClauses(unsigned depth) {
  constexpr unsigned maxDepth = 48;
  Feasibility relaxed = solveRows();
  if (relaxed != Feasibility::Feasible)
    return relaxed;
  const Clause *broken = llvm::find_if(clauses, [&](const Clause &clause) {
    return llvm::none_of(clause, [&](auto &form) { return holds(form); });
  });
  if (broken == clauses.end())
    return Feasibility::Feasible;
  if (depth == maxDepth)
    return Feasibility::OutOfBudget;

  size_t numRows = rows.size();
  Feasibility result = Feasibility::Empty;
  for (const LinearForm &form : *broken) {
    rows.push_back(form);
    result = splitClauses(depth + 1);
    if (result != Feasibility::Empty)
      break;
    // The later cases need not cover this one again.
    rows.back() = -form - 1;
  }
  rows.truncate(numRows);
  return result;
}

[[maybe_unused]] static void trace(const Constraints &constraints,
                                   Feasibility answer) {
  auto print = [](ArrayRef<LinearForm> clause) {
    llvm::ListSeparator between(" or ");
    llvm::dbgs() << "  ";
    for (const LinearForm &form : clause) {
      llvm::dbgs() << between
                   << llvm::format("%.0Lf", static_cast<long double>(
                                                form.getConstant()));
      for (auto [variable, coefficient] : form.getTerms())
        llvm::dbgs() << " + " << coefficient << " x" << variable;
      llvm::dbgs() << " >= 0";
    }
    llvm::dbgs() << "\n";
  };
  llvm::for_each(constraints.rows, print);
  llvm::for_each(constraints.clauses, print);
  llvm::dbgs() << (answer == Feasibility::Empty      ? "refuted\n"
                   : answer == Feasibility::Feasible ? "possible\n"
                                                     : "out of budget\n");
}

Feasibility solve(const Constraints &constraints, unsigned numVariables,
                  int64_t budget, SmallVectorImpl<Wide> &sample) {
  Feasibility answer =
      Solver(constraints, numVariables, budget, sample).splitClauses(0);
  LLVM_DEBUG(trace(constraints, answer));
  return answer;
}

} // namespace mlir::ext::detail
