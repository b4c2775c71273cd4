//===- ProverQueries.cpp - Deciding constraints ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Prover.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallString.h"

namespace mlir::ext::detail {

/// A question uses the facts of this many atoms and the guards of this many
/// regions and assumptions, the nearest first.
static constexpr size_t kMaxAtoms = 40;
static constexpr unsigned kMaxScopes = 256;
static constexpr unsigned kMaxGuards = 96;
static constexpr unsigned kMaxAnswers = 1 << 14;

/// One question, with the facts that bear on it.
class Prover::Query {
public:
  explicit Query(Prover &prover) : prover(prover), algebra(prover.algebra) {}

  /// The forms have to outlive the query.
  void require(ArrayRef<LinearForm> clause) {
    clauses.push_back(clause);
    for (const LinearForm &form : clause) {
      mention(form);
      needsTypeBounds |= isHuge(form.getConstant());
    }
  }
  void mention(const LinearForm &form) {
    for (const LinearForm::Term &term : form.getTerms())
      atoms.insert(term.atom);
  }

  void gather(const Scope *innermost);
  /// The answer has the value of `probe` at a solution, if there is one.
  Answer solve(const LinearForm &probe);
  ArrayRef<AtomId> getAtoms() const { return atoms.getArrayRef(); }

private:
  void expandAtoms();
  bool bearsOn(const Guard &guard) const;
  void compareProducts();
  void writeKey(const LinearForm &probe, SmallVectorImpl<char> &key) const;
  Constraints buildSystem() const;
  WideInterval getBounds(AtomId atom) const;
  AtomId getVariable(AtomId atom) const {
    return llvm::lower_bound(sorted, atom) - sorted.begin();
  }
  LinearForm renumber(const LinearForm &form) const;

  Prover &prover;
  const Algebra &algebra;
  SmallVector<ArrayRef<LinearForm>, 32> clauses;
  SmallVector<Clause, 0> productClauses;
  llvm::SmallSetVector<AtomId, 16> atoms;
  SmallVector<AtomId, 16> sorted;
  size_t numExpanded = 0;
  uint64_t support = 0;
  bool needsTypeBounds = false;
};

void Prover::Query::expandAtoms() {
  for (; numExpanded < std::min(atoms.size(), kMaxAtoms); ++numExpanded) {
    const Atom &atom = algebra.getAtom(atoms[numExpanded]);
    support |= atom.support;
    for (const LinearForm &operand : atom.operands)
      mention(operand);
    for (const LinearForm &row : atom.facts.rows)
      require(row);
    for (const Clause &clause : atom.facts.clauses)
      require(clause);
  }
}

/// For t >= 0, a < b gives a * t + t <= b * t, and a <= b gives a * t <= b * t.
void Prover::Query::compareProducts() {
  constexpr size_t maxProducts = 6;
  SmallVector<AtomId, maxProducts> products;
  for (AtomId atom : getAtoms().take_front(numExpanded))
    if (algebra.getAtom(atom).kind == Atom::Kind::Product &&
        products.size() < maxProducts)
      products.push_back(atom);
  for (AtomId first : products) {
    for (AtomId second : products) {
      ArrayRef<LinearForm> left = algebra.getAtom(first).operands;
      ArrayRef<LinearForm> right = algebra.getAtom(second).operands;
      for (unsigned sides = 0; sides != 4 && first != second; ++sides) {
        const LinearForm &t = left[sides / 2];
        if (!(t == right[sides % 2]))
          continue;
        LinearForm excess = left[1 - sides / 2] - right[1 - sides % 2];
        LinearForm gap = LinearForm::ofAtom(second) - LinearForm::ofAtom(first);
        productClauses.push_back({-t - 1, excess, gap - t});
        productClauses.push_back({-t - 1, excess - 1, gap});
      }
    }
  }
  llvm::append_range(clauses, productClauses);
}

/// Whether the facts of the atoms in `guard` lead to one of the question's.
bool Prover::Query::bearsOn(const Guard &guard) const {
  constexpr size_t maxVisited = 32;
  if (!(guard.support & support))
    return false;
  // The bits of the support stand for one atom each until there are more
  // than 64.
  if (algebra.getNumAtoms() <= 64)
    return true;
  llvm::SmallSetVector<AtomId, 8> reached;
  auto reach = [&](ArrayRef<LinearForm> forms) {
    for (const LinearForm &form : forms)
      for (const LinearForm::Term &term : form.getTerms())
        if (algebra.getAtom(term.atom).support & support)
          reached.insert(term.atom);
  };
  reach(guard.clause);
  for (size_t i = 0; i != reached.size(); ++i) {
    if (atoms.contains(reached[i]) || i == maxVisited)
      return true;
    const Atom &atom = algebra.getAtom(reached[i]);
    reach(atom.operands);
    reach(atom.facts.rows);
    llvm::for_each(atom.facts.clauses, reach);
  }
  return false;
}

void Prover::Query::gather(const Scope *innermost) {
  expandAtoms();
  SmallVector<const Guard *, 16> unused;
  unsigned numScopes = 0;
  for (const Scope *scope = innermost; scope && numScopes++ != kMaxScopes;
       scope = scope->parent)
    for (const Guard &guard : scope->guards)
      unused.push_back(&guard);
  // A guard can make another relevant; a few rounds find the likely ones.
  constexpr unsigned maxRounds = 4;
  unsigned numGuards = 0;
  for (unsigned round = 0; round != maxRounds; ++round) {
    size_t numClauses = clauses.size();
    for (const Guard *&guard : unused) {
      if (!guard || numExpanded == kMaxAtoms || !bearsOn(*guard))
        continue;
      if (numGuards++ == kMaxGuards)
        return compareProducts();
      require(std::exchange(guard, nullptr)->clause);
      expandAtoms();
    }
    if (clauses.size() == numClauses)
      break;
  }
  compareProducts();
}

/// Huge bounds come from types, and matter only to proofs about those.
WideInterval Prover::Query::getBounds(AtomId atom) const {
  auto [low, high] = algebra.getAtom(atom).interval;
  return {needsTypeBounds || !isHuge(low) ? low : -kInfinity,
          needsTypeBounds || !isHuge(high) ? high : kInfinity};
}

void Prover::Query::writeKey(const LinearForm &probe,
                             SmallVectorImpl<char> &key) const {
  auto write = [&](auto word) {
    const char *bytes = reinterpret_cast<const char *>(&word);
    key.append(bytes, bytes + sizeof(word));
  };
  auto writeForm = [&](const LinearForm &form) {
    write(static_cast<uint32_t>(form.getTerms().size()));
    write(form.getConstant());
    for (auto [atom, coefficient] : form.getTerms()) {
      write(getVariable(atom));
      write(coefficient);
    }
  };
  writeForm(probe);
  write(static_cast<uint32_t>(sorted.size()));
  for (AtomId atom : sorted)
    write(getBounds(atom));
  for (ArrayRef<LinearForm> clause : clauses) {
    write(static_cast<uint32_t>(clause.size()));
    llvm::for_each(clause, writeForm);
  }
}

LinearForm Prover::Query::renumber(const LinearForm &form) const {
  LinearForm result = form.getConstant();
  for (auto [atom, coefficient] : form.getTerms())
    result.append({getVariable(atom), coefficient});
  return result;
}

Constraints Prover::Query::buildSystem() const {
  Constraints system;
  for (auto [variable, atom] : llvm::enumerate(sorted)) {
    auto [low, high] = getBounds(atom);
    if (isFinite(low))
      system.rows.push_back(LinearForm::ofAtom(variable) - low);
    if (isFinite(high))
      system.rows.push_back(LinearForm::ofAtom(variable, -1) + high);
  }
  for (ArrayRef<LinearForm> clause : clauses) {
    Clause renumbered;
    for (const LinearForm &form : clause)
      renumbered.push_back(renumber(form));
    if (renumbered.size() == 1)
      system.rows.push_back(std::move(renumbered.front()));
    else
      system.clauses.push_back(std::move(renumbered));
  }
  return system;
}

Prover::Answer Prover::Query::solve(const LinearForm &probe) {
  sorted.assign(atoms.begin(), atoms.end());
  llvm::sort(sorted);
  SmallString<1024> key;
  writeKey(probe, key);
  if (prover.answers.size() == kMaxAnswers)
    prover.answers.clear();
  auto [it, isNew] = prover.answers.try_emplace(key);
  Answer &answer = it->second;
  if (isNew) {
    SmallVector<Wide, 16> sample;
    answer.feasibility = detail::solve(buildSystem(), sorted.size(),
                                       prover.options.budget, sample);
    if (answer.feasibility == Feasibility::Feasible)
      answer.probeValue = evaluateAt(renumber(probe), sample);
  }
  if (answer.feasibility == Feasibility::Feasible && numExpanded < atoms.size())
    return {Feasibility::OutOfBudget, answer.probeValue};
  return answer;
}

bool Prover::reachesBothEnds(Operation *at, const LinearForm &quantity) {
  for (const LinearForm::Term &term : quantity.getTerms()) {
    const Atom &atom = algebra.getAtom(term.atom);
    if (!atom.operands.empty() || !atom.facts.empty())
      return false;
  }
  const Scope *scope = getScope(at);
  return !scope || !(scope->support & algebra.getSupport(quantity));
}

Feasibility Prover::check(Operation *at, ArrayRef<LinearForm> rows,
                          ArrayRef<Clause> clauses) {
  SmallVector<ArrayRef<LinearForm>, 4> open;
  bool hasOverflowed = false;
  auto mayHold = [&](ArrayRef<LinearForm> clause) {
    bool isPossible = false;
    for (const LinearForm &form : clause) {
      WideInterval range = algebra.getInterval(form);
      hasOverflowed |= !form.isKnown();
      if (!form.isKnown() || range.low >= 0)
        return true;
      isPossible |= range.high >= 0;
    }
    open.push_back(clause);
    return isPossible;
  };
  if (!llvm::all_of(rows, mayHold) || !llvm::all_of(clauses, mayHold))
    return Feasibility::Empty;
  if (open.empty() || (open.size() == 1 && open[0].size() == 1 &&
                       reachesBothEnds(at, open[0][0])))
    return hasOverflowed ? Feasibility::OutOfBudget : Feasibility::Feasible;

  // Building a scope can add atoms, so it comes before any is pointed to.
  const Scope *scope = getScope(at);
  Query query(*this);
  for (ArrayRef<LinearForm> clause : open)
    query.require(clause);
  query.gather(scope);
  return query.solve(0).feasibility;
}

std::optional<Wide> Prover::getConstant(Operation *at,
                                        const LinearForm &quantity) {
  if (WideInterval range = algebra.getInterval(quantity); range.isPoint())
    return range.low;
  if (!quantity.isKnown() || reachesBothEnds(at, quantity))
    return std::nullopt;
  const Scope *scope = getScope(at);
  Query query(*this);
  query.mention(quantity);
  query.gather(scope);
  auto [feasibility, candidate] = query.solve(quantity);
  if (feasibility == Feasibility::Empty || !proveEqual(at, candidate, quantity))
    return std::nullopt;
  return candidate;
}

WideInterval Prover::getTightInterval(Operation *at, const LinearForm &form) {
  WideInterval loose = algebra.getInterval(form);
  if (!form.isKnown() || reachesBothEnds(at, form))
    return loose;
  // The least value of `sign * form` lies between `proved` and `refused`.
  auto findLeast = [&](int sign, Wide proved, Wide refused) {
    constexpr Wide limit = std::numeric_limits<int64_t>::max();
    Wide start = std::clamp(proved, -limit - 2, limit);
    Wide low = start;
    for (Wide high = std::min(refused, limit); low < high;) {
      Wide middle = divideCeil(low + high, 2);
      if (proveNonNegative(at, form * sign - middle))
        low = middle;
      else
        high = middle - 1;
    }
    return low > start ? low : proved;
  };
  Wide low = findLeast(1, loose.low, loose.high);
  return {low, -findLeast(-1, -loose.high, -low)};
}

Value Prover::findUndescribed(ArrayRef<LinearForm> quantities) {
  Query query(*this);
  for (const LinearForm &quantity : quantities)
    query.mention(quantity);
  query.gather(nullptr);
  for (AtomId atom : query.getAtoms())
    if (Value value = algebra.getAtom(atom).undescribed)
      return value;
  return {};
}

} // namespace mlir::ext::detail
