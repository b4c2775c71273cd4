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
/// regions, the nearest first.
static constexpr size_t kMaxAtoms = 40;
static constexpr unsigned kMaxScopes = 32;
static constexpr unsigned kMaxAnswers = 1 << 14;

/// One question, with the facts that bear on it.
class Prover::Query {
public:
  explicit Query(Prover &prover) : prover(prover), algebra(prover.algebra) {}

  /// The forms have to outlive the query.
  void require(ArrayRef<Quantity> clause) {
    clauses.push_back(clause);
    for (const Quantity &form : clause) {
      mention(form);
      needsTypeBounds |= isHuge(form.getConstant());
    }
  }
  void mention(const Quantity &form) {
    for (const Quantity::Term &term : form.getTerms())
      atoms.insert(term.atom);
  }

  void gather(const Scope *innermost);
  Answer solve(const Quantity &probe);
  ArrayRef<AtomId> getAtoms() const { return atoms.getArrayRef(); }

private:
  void expandAtoms();
  void compareProducts();
  void writeKey(const Quantity &probe, SmallVectorImpl<char> &key) const;
  Constraints buildSystem() const;
  Interval getBounds(AtomId atom) const;
  AtomId getVariable(AtomId atom) const {
    return llvm::lower_bound(sorted, atom) - sorted.begin();
  }
  Quantity renumber(const Quantity &form) const;

  Prover &prover;
  const Algebra &algebra;
  SmallVector<ArrayRef<Quantity>, 32> clauses;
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
    for (const Quantity &operand : atom.operands)
      mention(operand);
    for (const Quantity &row : atom.facts.rows)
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
      ArrayRef<Quantity> left = algebra.getAtom(first).operands;
      ArrayRef<Quantity> right = algebra.getAtom(second).operands;
      for (unsigned sides = 0; sides != 4 && first != second; ++sides) {
        const Quantity &t = left[sides / 2];
        if (!(t == right[sides % 2]))
          continue;
        Quantity excess = left[1 - sides / 2] - right[1 - sides % 2];
        Quantity gap = Quantity::ofAtom(second) - Quantity::ofAtom(first);
        productClauses.push_back({-t - 1, excess, gap - t});
        productClauses.push_back({-t - 1, excess - 1, gap});
      }
    }
  }
  llvm::append_range(clauses, productClauses);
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
  for (unsigned round = 0; round != maxRounds; ++round) {
    size_t numClauses = clauses.size();
    for (const Guard *&guard : unused) {
      if (!guard || !(guard->support & support) || numExpanded == kMaxAtoms)
        continue;
      require(std::exchange(guard, nullptr)->clause);
      expandAtoms();
    }
    if (clauses.size() == numClauses)
      break;
  }
  compareProducts();
}

/// Huge bounds come from types, and matter only to proofs about those.
Interval Prover::Query::getBounds(AtomId atom) const {
  auto [low, high] = algebra.getAtom(atom).interval;
  return {needsTypeBounds || !isHuge(low) ? low : -kInfinity,
          needsTypeBounds || !isHuge(high) ? high : kInfinity};
}

void Prover::Query::writeKey(const Quantity &probe,
                             SmallVectorImpl<char> &key) const {
  auto write = [&](auto word) {
    const char *bytes = reinterpret_cast<const char *>(&word);
    key.append(bytes, bytes + sizeof(word));
  };
  auto writeForm = [&](const Quantity &form) {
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
  for (ArrayRef<Quantity> clause : clauses) {
    write(static_cast<uint32_t>(clause.size()));
    llvm::for_each(clause, writeForm);
  }
}

Quantity Prover::Query::renumber(const Quantity &form) const {
  Quantity result = form.getConstant();
  for (auto [atom, coefficient] : form.getTerms())
    result.append({getVariable(atom), coefficient});
  return result;
}

Constraints Prover::Query::buildSystem() const {
  Constraints system;
  for (auto [variable, atom] : llvm::enumerate(sorted)) {
    auto [low, high] = getBounds(atom);
    if (isFinite(low))
      system.rows.push_back(Quantity::ofAtom(variable) - low);
    if (isFinite(high))
      system.rows.push_back(Quantity::ofAtom(variable, -1) + high);
  }
  for (ArrayRef<Quantity> clause : clauses) {
    Clause renumbered;
    for (const Quantity &form : clause)
      renumbered.push_back(renumber(form));
    if (renumbered.size() == 1)
      system.rows.push_back(std::move(renumbered.front()));
    else
      system.clauses.push_back(std::move(renumbered));
  }
  return system;
}

Prover::Answer Prover::Query::solve(const Quantity &probe) {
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

bool Prover::fillsInterval(Operation *at, const Quantity &quantity) {
  for (const Quantity::Term &term : quantity.getTerms()) {
    const Atom &atom = algebra.getAtom(term.atom);
    if (atom.kind != Atom::Kind::Free || !atom.facts.empty())
      return false;
  }
  const Scope *scope = getScope(at);
  return !scope || !(scope->support & algebra.getSupport(quantity));
}

Feasibility Prover::check(Operation *at, ArrayRef<Quantity> rows,
                          ArrayRef<Clause> clauses) {
  SmallVector<ArrayRef<Quantity>, 4> open;
  bool hasOverflowed = false;
  auto mayHold = [&](ArrayRef<Quantity> clause) {
    bool isPossible = false;
    for (const Quantity &form : clause) {
      Interval range = algebra.getInterval(form);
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
                       fillsInterval(at, open[0][0])))
    return hasOverflowed ? Feasibility::OutOfBudget : Feasibility::Feasible;

  // Building a scope can add atoms, so it comes before any is pointed to.
  const Scope *scope = getScope(at);
  Query query(*this);
  for (ArrayRef<Quantity> clause : open)
    query.require(clause);
  query.gather(scope);
  return query.solve(0).feasibility;
}

std::optional<Wide> Prover::getConstant(Operation *at,
                                        const Quantity &quantity) {
  if (Interval range = algebra.getInterval(quantity); range.isPoint())
    return range.low;
  if (!quantity.isKnown() || fillsInterval(at, quantity))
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

Value Prover::findUndescribed(ArrayRef<Quantity> quantities) {
  Query query(*this);
  for (const Quantity &quantity : quantities)
    query.mention(quantity);
  query.gather(nullptr);
  for (AtomId atom : query.getAtoms())
    if (Value value = algebra.getAtom(atom).undescribed)
      return value;
  return {};
}

} // namespace mlir::ext::detail
