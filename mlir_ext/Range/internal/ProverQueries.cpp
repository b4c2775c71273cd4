//===- ProverQueries.cpp - Deciding constraints ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Support/Effects.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "ext-prover"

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
  /// It is asked at `at`, or nowhere in particular if that is null.
  Query(Prover &prover, Operation *at)
      : prover(prover), algebra(prover.algebra), at(at), nextOuter(at) {}

  /// The forms have to outlive the query.
  void require(ArrayRef<LinearForm> clause, bool isValue = true) {
    clauses.push_back(clause);
    for (const LinearForm &form : clause) {
      mention(form, isValue);
      needsTypeBounds |= isHuge(form.getConstant());
    }
  }
  /// `isValue` says that the values behind `form` are not poison here.
  void mention(const LinearForm &form, bool isValue = true);

  void gather(const Scope *innermost);
  /// The answer has the value of `probe` at a solution, if there is one.
  Answer solve(const LinearForm &probe);
  ArrayRef<AtomId> getAtoms() const { return atoms.getArrayRef(); }

private:
  bool isInside(RegionId region);
  bool mayUse(Place place, bool isValue);
  bool mayUse(const Scope &scope);
  void expand(AtomId id, bool isFirstTime);
  void expandAtoms();
  bool bearsOn(const Guard &guard) const;
  void compareProducts();
  void writeKey(const LinearForm &probe, SmallVectorImpl<char> &key) const;
  Constraints buildSystem() const;
  WideInterval getBounds(AtomId atom) const;
  AtomId getVariable(AtomId atom) const {
    assert(atoms.contains(atom) && "each atom of a clause has been mentioned");
    return llvm::lower_bound(sorted, atom) - sorted.begin();
  }
  LinearForm renumber(const LinearForm &form) const;

  Prover &prover;
  const Algebra &algebra;
  Operation *at;
  std::optional<bool> isHoistable;
  /// The regions around `at`, up to that which holds `nextOuter`.
  SmallVector<RegionId, 8> around;
  Operation *nextOuter;
  /// Those in which one of the atoms varies.
  SmallVector<RegionId, 8> varying;
  /// The atoms that may stand for poison, and whether they have been expanded.
  llvm::SmallDenseMap<AtomId, bool> doubtful;
  /// Those that have turned out not to, after that.
  SmallVector<AtomId, 0> toExpandAgain;
  SmallVector<ArrayRef<LinearForm>, 32> clauses;
  SmallVector<Clause, 0> productClauses;
  llvm::SmallSetVector<AtomId, 16> atoms;
  SmallVector<AtomId, 16> sorted;
  size_t numExpanded = 0;
  uint64_t support = 0;
  bool needsTypeBounds = false;
};

bool Prover::Query::isInside(RegionId region) {
  if (llvm::is_contained(around, region))
    return true;
  while (Region *outer = nextOuter ? nextOuter->getParentRegion() : nullptr) {
    nextOuter = outer->getParentOp();
    auto first = prover.regionIds.find(nextOuter);
    if (first != prover.regionIds.end() &&
        around.emplace_back(first->second + outer->getRegionNumber()) == region)
      return true;
  }
  return false;
}

/// Whether the facts of an atom hold here. A question at `return %r` cannot use
/// that `%n` is a size, whichever way leads it to `%size`:
///
///   %r = scf.if %c -> index {
///     %t = tensor.empty(%n) : tensor<?xf32>
///     %size = tensor.dim %t, %c0 : tensor<?xf32>
///     scf.yield %size : index
///   } ...
bool Prover::Query::mayUse(Place place, bool isValue) {
  return (isValue || !place.needsValue) &&
         (place.region == 0 || isInside(place.region));
}

/// Whether the guards of a scope around the question hold, wherever upstream
/// may move its op. A read that is the same in all iterations can end up before
/// its loop, so it must not rest on the loop's running:
///
///   scf.for %i = %c0 to %end step %c4 {
///     %head = vector.transfer_read %t[%c0], %pad : tensor<?xf32>,
///     vector<4xf32>
bool Prover::Query::mayUse(const Scope &scope) {
  if (scope.loopBegin == scope.loopEnd ||
      llvm::any_of(varying, [&](RegionId region) {
        return scope.loopBegin <= region && region < scope.loopEnd;
      }))
    return true;
  if (!isHoistable) {
    Operation *whole = at->getParentOp();
    while (whole && !isa<LoopLikeOpInterface>(whole) && !isHoistedWhole(whole))
      whole = whole->getParentOp();
    isHoistable = mayBeHoisted(at) || (whole && isHoistedWhole(whole));
  }
  return !*isHoistable;
}

void Prover::Query::mention(const LinearForm &form, bool isValue) {
  for (const LinearForm::Term &term : form.getTerms()) {
    if (atoms.insert(term.atom)) {
      if (!isValue)
        doubtful[term.atom] = false;
    } else if (isValue && !doubtful.empty()) {
      if (doubtful.lookup(term.atom))
        toExpandAgain.push_back(term.atom);
      doubtful.erase(term.atom);
    }
  }
}

void Prover::Query::expand(AtomId id, bool isFirstTime) {
  const Atom &atom = algebra.getAtom(id);
  auto doubt = doubtful.find(id);
  bool isValue = doubt == doubtful.end();
  if (!isValue)
    doubt->second = true;
  support |= atom.support;
  if (atom.variesIn != 0)
    varying.push_back(atom.variesIn);
  bool isInPlace = mayUse(atom.place, isValue);
  for (const LinearForm &operand : atom.operands)
    mention(operand, isValue && isInPlace && atom.implies(/*operands=*/true));
  if (!isInPlace)
    return;
  // What a loop's variable is bounded by is no poison inside the loop.
  bool areValues =
      (isValue || atom.place.region != 0) && atom.implies(/*operands=*/false);
  auto add = [&](ArrayRef<LinearForm> clause) {
    if (isFirstTime || atom.place.needsValue)
      return require(clause, areValues);
    for (const LinearForm &form : clause)
      mention(form, areValues);
  };
  llvm::for_each(atom.facts.rows, add);
  llvm::for_each(atom.facts.clauses, add);
}

void Prover::Query::expandAtoms() {
  while (true) {
    if (!toExpandAgain.empty())
      expand(toExpandAgain.pop_back_val(), /*isFirstTime=*/false);
    else if (numExpanded < std::min(atoms.size(), kMaxAtoms))
      expand(atoms[numExpanded++], /*isFirstTime=*/true);
    else
      return;
  }
}

/// For t >= 0, a < b gives a * t + t <= b * t, and a <= b gives a * t <= b * t.
void Prover::Query::compareProducts() {
  constexpr size_t maxProducts = 6;
  SmallVector<AtomId, maxProducts> products;
  for (AtomId atom : getAtoms().take_front(numExpanded))
    if (algebra.getAtom(atom).kind == Atom::Kind::Product &&
        products.size() < maxProducts &&
        mayUse(algebra.getAtom(atom).place, !doubtful.contains(atom)))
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
  SmallVector<std::pair<const Scope *, const Guard *>, 16> unused;
  unsigned numScopes = 0;
  for (const Scope *scope = innermost; scope && numScopes++ != kMaxScopes;
       scope = scope->parent)
    for (const Guard &guard : scope->guards)
      unused.emplace_back(scope, &guard);
  // A guard can make another relevant; a few rounds find the likely ones.
  constexpr unsigned maxRounds = 4;
  unsigned numGuards = 0;
  for (unsigned round = 0; round != maxRounds; ++round) {
    size_t numClauses = clauses.size();
    for (auto &[scope, guard] : unused) {
      if (!guard || numExpanded == kMaxAtoms || !bearsOn(*guard) ||
          !mayUse(*scope))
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
    LLVM_DEBUG(if (at) llvm::dbgs()
               << "query at " << at->getName() << " " << at->getLoc() << "\n");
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
  Query query(*this, at);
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
  Query query(*this, at);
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

std::optional<Wide> Prover::findSample(Operation *at, ArrayRef<LinearForm> rows,
                                       const LinearForm &probe) {
  if (!probe.isKnown() ||
      !llvm::all_of(rows, std::mem_fn(&LinearForm::isKnown)))
    return std::nullopt;
  const Scope *scope = getScope(at);
  Query query(*this, at);
  for (const LinearForm &row : rows)
    query.require(row);
  query.mention(probe);
  query.gather(scope);
  auto [feasibility, value] = query.solve(probe);
  return feasibility == Feasibility::Feasible ? std::optional(value)
                                              : std::nullopt;
}

SmallVector<AtomId> Prover::findAtoms(Operation *at,
                                      ArrayRef<LinearForm> quantities) {
  Query query(*this, at);
  for (const LinearForm &quantity : quantities)
    query.mention(quantity);
  query.gather(nullptr);
  return llvm::to_vector(query.getAtoms());
}

} // namespace mlir::ext::detail
