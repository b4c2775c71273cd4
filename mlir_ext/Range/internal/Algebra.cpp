//===- Algebra.cpp - Normal forms of integer expressions ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Algebra.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <numeric>

namespace mlir::ext::detail {

/// Bounds the expansion of a product of sums.
static constexpr size_t kMaxProductTerms = 16;
/// To follow a longer chain of results that may wrap would cost much and prove
/// little.
static constexpr uint8_t kMaxWraps = 3;

AtomId Algebra::addAtom(WideInterval interval) {
  assert(interval.low <= interval.high && "an empty interval proves anything");
  auto id = static_cast<AtomId>(atoms.size());
  Atom &atom = atoms.emplace_back();
  atom.interval = interval;
  atom.support = uint64_t{1} << id % 64;
  return id;
}

static Wide addSaturating(Wide lhs, Wide rhs, Wide onOverflow) {
  return isFinite(lhs) && isFinite(rhs) && isFinite(lhs + rhs) ? lhs + rhs
                                                               : onOverflow;
}

WideInterval Algebra::getInterval(const LinearForm &form) const {
  if (!form.isKnown())
    return {};
  WideInterval sum{form.getConstant(), form.getConstant()};
  for (auto [atom, coefficient] : form.getTerms()) {
    auto [low, high] = atoms[atom].interval;
    if (coefficient < 0)
      std::swap(low, high);
    sum = {addSaturating(sum.low, multiplySaturating(low, coefficient),
                         -kInfinity),
           addSaturating(sum.high, multiplySaturating(high, coefficient),
                         kInfinity)};
  }
  if (form.getTerms().size() < 2)
    return sum;
  WideInterval other = getRemainderInterval(form);
  other = {std::max(sum.low, other.low), std::min(sum.high, other.high)};
  return other.low <= other.high ? other : sum;
}

/// `x - 4 * (x floordiv 4)` is from 0 to 3, however large its terms are.
WideInterval Algebra::getRemainderInterval(const LinearForm &form) const {
  constexpr size_t maxTerms = 16;
  if (form.getTerms().size() > maxTerms)
    return {};
  for (auto [id, coefficient] : llvm::reverse(form.getTerms())) {
    const Atom &atom = atoms[id];
    if (atom.kind != Atom::Kind::Quotient || !atom.operands[1].isConstant())
      continue;
    auto divisor = static_cast<int64_t>(atom.operands[1].getConstant());
    if (coefficient % divisor != 0)
      continue;
    int64_t scale = -coefficient / divisor;
    LinearForm rest = LinearForm::combine(
        form, 1, atom.operands[0] - LinearForm::ofAtom(id, divisor), -scale);
    if (!rest.isKnown() || rest.getTerms().size() >= form.getTerms().size())
      continue;
    auto [low, high] = getInterval(rest);
    Wide reach = Wide{scale} * (divisor - 1);
    return {addSaturating(low, std::min<Wide>(reach, 0), -kInfinity),
            addSaturating(high, std::max<Wide>(reach, 0), kInfinity)};
  }
  return {};
}

uint64_t Algebra::getSupport(const LinearForm &form) const {
  uint64_t support = 0;
  for (const LinearForm::Term &term : form.getTerms())
    support |= atoms[term.atom].support;
  return support;
}

void Algebra::link(AtomId owner, const LinearForm &form, bool isOperand) {
  Atom &atom = atoms[owner];
  for (const LinearForm::Term &term : form.getTerms()) {
    atom.support |= atoms[term.atom].support;
    atom.numWraps = std::max(atom.numWraps, atoms[term.atom].numWraps);
    atom.impliesValue |=
        atom.implies(isOperand) && atoms[term.atom].impliesValue;
  }
}

void Algebra::setPlace(AtomId id, Place place) {
  assert(atoms[id].place.region == 0 && "a fact never leaves its region");
  atoms[id].place = place;
  // Facts that hold throughout a region bring along what they need.
  atoms[id].impliesValue = place.needsValue;
}

LinearForm Algebra::allowPoison(const LinearForm &form) {
  LinearForm result = form;
  for (auto [atom, coefficient] : form.getTerms()) {
    if (!atoms[atom].impliesValue)
      continue;
    LinearForm original = LinearForm::ofAtom(atom);
    auto [id, isNew] = intern(Atom::Kind::Copy, original, atoms[atom].interval);
    LinearForm difference = LinearForm::ofAtom(id) - original;
    if (isNew) {
      addFact(id, difference);
      addFact(id, -difference);
    }
    result = result + difference * coefficient;
  }
  return result;
}

void Algebra::addOperand(AtomId owner, const LinearForm &operand) {
  link(owner, operand, /*isOperand=*/true);
  atoms[owner].operands.push_back(operand);
}

void Algebra::addFact(AtomId owner, const LinearForm &row) {
  if (!row.isKnown() || row.isConstant())
    return;
  bool isAbsorbed = false;
  for (auto [id, coefficient] : row.getTerms()) {
    if (id < owner)
      continue;
    Wide rest = getInterval(row - LinearForm::ofAtom(id, coefficient)).high;
    if (!isFinite(rest))
      continue;
    WideInterval narrowed = atoms[id].interval;
    if (coefficient > 0)
      narrowed.low = std::max(narrowed.low, divideCeil(-rest, coefficient));
    else
      narrowed.high = std::min(narrowed.high, divideFloor(rest, -coefficient));
    // Code that never runs has no values; its intervals must still be ordered.
    if (narrowed.low > narrowed.high)
      continue;
    atoms[id].interval = narrowed;
    isAbsorbed = row.getTerms().size() == 1;
  }
  if (isAbsorbed)
    return;
  link(owner, row, /*isOperand=*/false);
  atoms[owner].facts.rows.push_back(row);
}

void Algebra::addClause(AtomId owner, Clause clause) {
  for (const LinearForm &form : clause)
    if (!form.isKnown() || getInterval(form).low >= 0)
      return;
  for (const LinearForm &form : clause)
    link(owner, form, /*isOperand=*/false);
  atoms[owner].facts.clauses.push_back(std::move(clause));
}

std::pair<AtomId, bool> Algebra::intern(Atom::Kind kind,
                                        ArrayRef<LinearForm> operands,
                                        WideInterval interval) {
  // Not llvm::hash_combine, whose seed may change from run to run.
  auto hash = static_cast<uint64_t>(kind);
  auto mix = [&](uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15 + 1;
  };
  for (const LinearForm &operand : operands) {
    mix(static_cast<uint64_t>(operand.getConstant()));
    for (auto [atom, coefficient] : operand.getTerms()) {
      mix(atom);
      mix(coefficient);
    }
  }
  auto [it, isFirst] = interned.try_emplace(hash >> 33, atoms.size());
  if (!isFirst && atoms[it->second].kind == kind &&
      ArrayRef(atoms[it->second].operands) == operands)
    return {it->second, false};
  AtomId id = addAtom(interval);
  atoms[id].kind = kind;
  for (const LinearForm &operand : operands)
    addOperand(id, operand);
  return {id, true};
}

LinearForm Algebra::multiplyAtoms(AtomId lhs, AtomId rhs) {
  LinearForm a = LinearForm::ofAtom(std::min(lhs, rhs));
  LinearForm b = LinearForm::ofAtom(std::max(lhs, rhs));
  WideInterval x = atoms[lhs].interval;
  WideInterval y = atoms[rhs].interval;
  auto [low, high] = std::minmax(
      {multiplySaturating(x.low, y.low), multiplySaturating(x.low, y.high),
       multiplySaturating(x.high, y.low), multiplySaturating(x.high, y.high)});
  auto [id, isNew] = intern(
      Atom::Kind::Product, {a, b},
      {isFinite(low) ? low : -kInfinity, isFinite(high) ? high : kInfinity});
  LinearForm product = LinearForm::ofAtom(id);
  if (!isNew)
    return product;
  // Where one factor is not negative, the product grows with the other.
  for (const auto &[factor, other] : {std::pair(a, b), std::pair(b, a)}) {
    LinearForm isNegative = -factor - 1;
    addClause(id, {isNegative, -other - 1, product});
    addClause(id, {isNegative, other - 1, -product});
    addClause(id, {isNegative, -other, product - factor});
    addClause(id, {isNegative, other, -product - factor});
    Wide most = getInterval(other).high;
    if (most < std::numeric_limits<int32_t>::max())
      addClause(id, {isNegative, factor * most - product});
  }
  return product;
}

LinearForm Algebra::multiply(const LinearForm &lhs, const LinearForm &rhs) {
  if (!lhs.isKnown() || !rhs.isKnown() ||
      lhs.getTerms().size() * rhs.getTerms().size() > kMaxProductTerms)
    return LinearForm::unknown();
  if (rhs.isConstant())
    return lhs * rhs.getConstant();
  LinearForm product = LinearForm::combine(
      rhs, lhs.getConstant(), lhs - lhs.getConstant(), rhs.getConstant());
  for (auto [left, leftScale] : lhs.getTerms())
    for (auto [right, rightScale] : rhs.getTerms())
      product = LinearForm::combine(product, 1, multiplyAtoms(left, right),
                                    Wide{leftScale} * rightScale);
  return product;
}

LinearForm Algebra::divideByConstant(const LinearForm &dividend,
                                     int64_t divisor) {
  LinearForm whole = divideFloor(dividend.getConstant(), divisor);
  LinearForm rest = dividend.getConstant() - whole.getConstant() * divisor;
  for (auto [atom, coefficient] : dividend.getTerms()) {
    if (coefficient % divisor == 0)
      whole.append({atom, coefficient / divisor});
    else
      rest.append({atom, coefficient});
  }
  int64_t common = std::gcd(rest.getStride(), divisor);
  rest.divideBy(common);
  divisor /= common;
  auto [low, high] = getInterval(rest);
  WideInterval range{isFinite(low) ? divideFloor(low, divisor) : low,
                     isFinite(high) ? divideFloor(high, divisor) : high};
  if (range.isPoint())
    return whole + range.low;

  // A quotient of a quotient is one quotient.
  if (rest.getTerms().size() == 1 && rest.getTerms()[0].coefficient == 1) {
    const Atom &inner = atoms[rest.getTerms()[0].atom];
    if (inner.kind == Atom::Kind::Quotient && inner.operands[1].isConstant()) {
      Wide scale = inner.operands[1].getConstant();
      if (fitsInt64(scale * divisor))
        return whole + floorDiv(inner.operands[0] + rest.getConstant() * scale,
                                scale * divisor);
    }
  }
  auto [id, isNew] = intern(Atom::Kind::Quotient, {rest, divisor}, range);
  if (isNew) {
    LinearForm remainder = rest - LinearForm::ofAtom(id, divisor);
    addFact(id, remainder);
    addFact(id, divisor - 1 - remainder);
  }
  return whole + LinearForm::ofAtom(id);
}

/// The exact quotient by a divisor of one term, or unknown.
LinearForm Algebra::divideTerm(LinearForm::Term term,
                               const LinearForm &divisor) const {
  if (divisor.getTerms().size() != 1 || divisor.getConstant() != 0)
    return LinearForm::unknown();
  auto [factor, scale] = divisor.getTerms()[0];
  if (term.coefficient % scale != 0)
    return LinearForm::unknown();
  if (term.atom == factor)
    return term.coefficient / scale;
  const Atom &atom = atoms[term.atom];
  if (atom.kind == Atom::Kind::Product)
    for (unsigned side : {0, 1})
      if (atom.operands[side] == LinearForm::ofAtom(factor))
        return atom.operands[1 - side] * (term.coefficient / scale);
  return LinearForm::unknown();
}

LinearForm Algebra::divideByForm(const LinearForm &dividend,
                                 const LinearForm &divisor) {
  LinearForm whole;
  LinearForm rest = dividend.getConstant();
  for (LinearForm::Term term : dividend.getTerms()) {
    LinearForm exact = divideTerm(term, divisor);
    if (exact.isKnown())
      whole = whole + exact;
    else
      rest.append(term);
  }
  if (rest == 0 || rest == -1)
    return whole + rest;
  WideInterval range = getInterval(rest);
  auto [id, isNew] =
      intern(Atom::Kind::Quotient, {rest, divisor},
             {std::min<Wide>(range.low, 0), std::max<Wide>(range.high, -1)});
  LinearForm quotient = LinearForm::ofAtom(id);
  if (isNew) {
    if (getInterval(divisor).low < 1)
      setPlace(id, {/*region=*/0, /*needsValue=*/true});
    LinearForm remainder = rest - multiply(quotient, divisor);
    for (const LinearForm &row :
         {divisor - 1, remainder, divisor - 1 - remainder})
      if (row.isKnown())
        addClause(id, {row});
  }
  return whole + quotient;
}

LinearForm Algebra::floorDiv(const LinearForm &dividend,
                             const LinearForm &divisor) {
  if (!dividend.isKnown() || !divisor.isKnown())
    return LinearForm::unknown();
  if (!divisor.isConstant())
    return divideByForm(dividend, divisor);
  if (divisor.getConstant() < 1 || !fitsInt64(divisor.getConstant()))
    return LinearForm::unknown();
  return divideByConstant(dividend,
                          static_cast<int64_t>(divisor.getConstant()));
}

LinearForm Algebra::truncDiv(const LinearForm &dividend,
                             const LinearForm &divisor) {
  WideInterval divisors = getInterval(divisor);
  if (!dividend.isKnown() || !divisor.isKnown() || divisors.high < 1)
    return LinearForm::unknown();
  auto [low, high] = getInterval(dividend);
  auto divide = [&](Wide end) {
    return isFinite(end) ? end / std::max<Wide>(divisors.low, 1) : end;
  };
  auto [id, isNew] =
      intern(Atom::Kind::TruncatedQuotient, {dividend, divisor},
             {divide(std::min<Wide>(low, 0)), divide(std::max<Wide>(high, 0))});
  LinearForm quotient = LinearForm::ofAtom(id);
  if (!isNew)
    return quotient;
  if (divisors.low < 1)
    setPlace(id, {/*region=*/0, /*needsValue=*/true});
  // The remainder is smaller than the divisor, and has the sign of the
  // dividend.
  LinearForm remainder = dividend - multiply(quotient, divisor);
  addClause(id, {divisor - 1 - remainder});
  addClause(id, {divisor - 1 + remainder});
  addClause(id, {-dividend - 1, remainder});
  addClause(id, {dividend - 1, -remainder});
  return quotient;
}

/// Wrapping keeps the low bits, so its atom counts in units of this.
static int64_t getWrappedStride(const LinearForm &exact, Wide period) {
  return std::gcd(exact.getStride(),
                  static_cast<int64_t>(std::min(period / 2, Wide{1} << 32)));
}

LinearForm Algebra::wrap(const LinearForm &exact, WideInterval window) {
  if (!exact.isKnown())
    return exact;
  Wide period = window.high - window.low + 1;
  auto [low, high] = getInterval(exact);
  Wide firstTurn = divideFloor(low - window.low, period);
  Wide lastTurn = divideFloor(high - window.low, period);
  if (firstTurn == lastTurn && isFinite(low) && isFinite(high))
    return exact - firstTurn * period;

  int64_t stride = getWrappedStride(exact, period);
  WideInterval range{divideFloor(window.low, stride),
                     divideFloor(window.high, stride)};
  auto getForm = [&](AtomId id) {
    return LinearForm::ofAtom(id, stride) +
           (exact.getConstant() & (stride - 1));
  };
  if (llvm::any_of(exact.getTerms(), [&](LinearForm::Term term) {
        return atoms[term.atom].numWraps >= kMaxWraps;
      }))
    return getForm(addAtom(range));
  auto [id, isNew] =
      intern(Atom::Kind::Wrapped, {exact, period, window.low}, range);
  LinearForm wrapped = getForm(id);
  if (!isNew)
    return wrapped;
  // A guard further in may show that it did not wrap, or only once.
  for (int turn : {0, -1, 1}) {
    if (turn < firstTurn || turn > lastTurn)
      continue;
    LinearForm shifted = exact - turn * period;
    for (const LinearForm &difference :
         {wrapped - shifted, shifted - wrapped}) {
      Clause clause = {difference};
      if (turn != lastTurn)
        clause.push_back(shifted - window.high - 1);
      if (turn != firstTurn)
        clause.push_back(window.low - 1 - shifted);
      addClause(id, std::move(clause));
    }
  }
  ++atoms[id].numWraps;
  return wrapped;
}

LinearForm Algebra::unwrap(const LinearForm &form, unsigned width) const {
  Wide modulus = Wide{1} << width;
  LinearForm result = form.getConstant();
  for (auto [id, coefficient] : form.getTerms()) {
    if (coefficient % modulus == 0)
      continue;
    LinearForm term = LinearForm::ofAtom(id, coefficient);
    if (const Atom &atom = atoms[id]; atom.kind == Atom::Kind::Wrapped) {
      const LinearForm &exact = atom.operands[0];
      Wide period = atom.operands[1].getConstant();
      int64_t stride = getWrappedStride(exact, period);
      if (coefficient % stride == 0 &&
          coefficient / stride % (modulus / std::min(period, modulus)) == 0)
        term = unwrap((exact - (exact.getConstant() & (stride - 1))) *
                          (coefficient / stride),
                      width);
    }
    result = result + term;
  }
  return result;
}

LinearForm Algebra::select(ArrayRef<LinearForm> forms, bool isMax) {
  if (forms.size() == 1)
    return forms.front();
  if (forms.empty() || !llvm::all_of(forms, std::mem_fn(&LinearForm::isKnown)))
    return LinearForm::unknown();
  int sign = isMax ? 1 : -1;
  auto beats = [&](const LinearForm &winner, const LinearForm &loser) {
    return getInterval(LinearForm::combine(winner, sign, loser, -sign)).low >=
           0;
  };
  // Comparing all pairs of a long list would cost more than it saves.
  constexpr size_t maxCompared = 16;
  SmallVector<LinearForm, 4> kept;
  for (const LinearForm &form : forms) {
    if (kept.size() < maxCompared) {
      if (llvm::any_of(kept, [&](auto &other) { return beats(other, form); }))
        continue;
      llvm::erase_if(kept, [&](auto &other) { return beats(form, other); });
    }
    kept.push_back(form);
  }
  if (kept.size() == 1)
    return kept.front();

  WideInterval range = getInterval(kept.front());
  auto pick = [&](Wide a, Wide b) { return isMax == (a > b) ? a : b; };
  for (const LinearForm &form : llvm::drop_begin(kept)) {
    WideInterval other = getInterval(form);
    range = {pick(range.low, other.low), pick(range.high, other.high)};
  }
  auto [id, isNew] =
      intern(isMax ? Atom::Kind::Max : Atom::Kind::Min, kept, range);
  LinearForm result = LinearForm::ofAtom(id);
  if (isNew) {
    Clause isOneOfThem;
    for (const LinearForm &form : kept) {
      isOneOfThem.push_back(LinearForm::combine(form, sign, result, -sign));
      addFact(id, -isOneOfThem.back());
    }
    addClause(id, std::move(isOneOfThem));
  }
  return result;
}

LinearForm Algebra::evaluate(AffineExpr expr, unsigned numDims,
                             function_ref<LinearForm(unsigned)> getOperand) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getOperand(dim.getPosition());
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getOperand(numDims + symbol.getPosition());
  auto binary = cast<AffineBinaryOpExpr>(expr);
  LinearForm lhs = evaluate(binary.getLHS(), numDims, getOperand);
  LinearForm rhs = evaluate(binary.getRHS(), numDims, getOperand);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return lhs + rhs;
  case AffineExprKind::Mul:
    return multiply(lhs, rhs);
  case AffineExprKind::FloorDiv:
    return floorDiv(lhs, rhs);
  case AffineExprKind::CeilDiv:
    return ceilDiv(lhs, rhs);
  default:
    return mod(lhs, rhs);
  }
}

bool Algebra::isMultipleOf(const LinearForm &form, const LinearForm &step,
                           unsigned depth) const {
  constexpr unsigned maxDepth = 4;
  if (!form.isKnown() || !step.isKnown() || step.isConstant())
    return false;
  auto [first, scale] = step.getTerms().front();
  if (form == step * (form.getCoefficient(first) / scale))
    return true;
  auto isMultiple = [&](LinearForm::Term term) {
    if (divideTerm(term, step).isKnown())
      return true;
    const Atom &atom = atoms[term.atom];
    return (atom.kind == Atom::Kind::Min || atom.kind == Atom::Kind::Max) &&
           depth < maxDepth && atom.operands.size() <= maxDepth &&
           llvm::all_of(
               atom.operands,
               [&](const LinearForm &operand) {
                 return isMultipleOf(operand, step, depth + 1);
               });
  };
  return form.getConstant() == 0 && llvm::all_of(form.getTerms(), isMultiple);
}

} // namespace mlir::ext::detail
