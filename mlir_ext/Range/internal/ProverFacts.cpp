//===- ProverFacts.cpp - Collecting facts ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"
#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Range/internal/SourceTable.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// A value this far up a chain of definitions, or with a longer form, is taken
/// as an unknown. That bounds the stack and the cost of each value.
static constexpr unsigned kMaxDepth = 96;
static constexpr size_t kMaxTerms = 64;

unsigned getProvableWidth(Type type) {
  if (isa<IndexType>(type))
    return IndexType::kInternalStorageBitWidth;
  auto integer = dyn_cast<IntegerType>(type);
  return integer && !integer.isUnsigned() && integer.getWidth() <= 64
             ? integer.getWidth()
             : 0;
}

static Quantity fromAttribute(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  if (!integer || getProvableWidth(integer.getType()) == 0)
    return Quantity::unknown();
  return integer.getValue().getSExtValue();
}

/// Returns whether any source knows the op that `value` comes from.
bool Prover::collectFacts(Value value, ValueFacts &facts) {
  if (onlySource && onlySource(value, facts))
    return true;
  Operation *op = value.getDefiningOp();
  bool isKnown = op && describeBuiltin(*this, op, facts);
  if (!op)
    op = value.getParentBlock()->getParentOp();
  if (onlySource || !op || facts.value.isKnown())
    return isKnown;
  for (const auto &[key, source] : findRangeSources(op->getName())) {
    if (source.describeValue)
      source.describeValue(op, value, facts);
    isKnown |= static_cast<bool>(source.describeValue);
  }
  return isKnown || describeByValueBounds(*this, value, std::nullopt, facts) ||
         (isa<BlockArgument>(value) &&
          op->hasTrait<OpTrait::IsIsolatedFromAbove>());
}

Quantity Prover::conclude(ValueFacts &facts, Interval range) {
  if (facts.value.isKnown() && facts.value.getTerms().size() <= kMaxTerms)
    return facts.value;
  bool hasSteps = facts.origin.isKnown() && facts.stride.isKnown() &&
                  facts.origin.getTerms().size() < kMaxTerms &&
                  algebra.getInterval(facts.stride).high > 0;
  AtomId atom = algebra.addAtom(hasSteps ? Interval{0, kInfinity} : range);
  Quantity form = Quantity::ofAtom(atom);
  if (hasSteps) {
    Quantity offset = algebra.multiply(facts.stride, form);
    form = facts.origin + offset;
    if (!form.isKnown())
      return Quantity::ofAtom(algebra.addAtom(range));
    if (!facts.stride.isConstant()) {
      algebra.addFact(atom, facts.stride - 1);
      algebra.addFact(atom, offset);
      algebra.addClause(atom, {-offset, offset - facts.stride});
    }
  }
  for (const Quantity &bound : facts.lower)
    algebra.addFact(atom, form - bound);
  for (const Quantity &bound : facts.upper) {
    // Where whole steps lead to the end, the last one starts a step before it.
    bool isWhole = hasSteps &&
                   algebra.isMultipleOf(bound + 1 - facts.origin, facts.stride);
    algebra.addFact(atom,
                    isWhole ? bound + 1 - facts.stride - form : bound - form);
  }
  const Atom &result = algebra.getAtom(atom);
  if (result.interval.isPoint() && result.facts.empty())
    return hasSteps ? facts.origin + facts.stride * result.interval.low
                    : Quantity(result.interval.low);
  return form;
}

Quantity Prover::get(Value value) {
  // In a graph region, a value that depends on itself meets this placeholder.
  auto [it, isNew] = values.try_emplace(value, Quantity::unknown());
  unsigned width = isNew ? getProvableWidth(value.getType()) : 0;
  if (width == 0)
    return it->second;
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return it->second = fromAttribute(constant);

  llvm::SaveAndRestore nested(depth, depth + 1);
  ValueFacts facts(*this);
  bool isKnown = depth <= kMaxDepth && collectFacts(value, facts);
  Quantity form = conclude(facts, Interval::ofSigned(width));
  if (!isKnown && form.getTerms().size() == 1)
    algebra.getAtom(form.getTerms()[0].atom).undescribed = value;
  return values[value] = std::move(form);
}

Quantity Prover::get(OpFoldResult value) {
  if (auto attribute = dyn_cast<Attribute>(value))
    return fromAttribute(attribute);
  return get(cast<Value>(value));
}

Quantity Prover::get(AffineExpr expr, unsigned numDims, ValueRange operands) {
  return algebra.evaluate(expr, numDims, [&](unsigned position) {
    return get(operands[position]);
  });
}

SmallVector<Quantity, 2> Prover::get(AffineMap map, ValueRange operands) {
  SmallVector<Quantity, 2> results;
  for (AffineExpr expr : map.getResults())
    results.push_back(get(expr, map.getNumDims(), operands));
  return results;
}

Quantity Prover::getDimension(Value shaped, int64_t dimension) {
  auto type = dyn_cast<ShapedType>(shaped.getType());
  if (!type || !type.hasRank() || dimension < 0 || dimension >= type.getRank())
    return Quantity::unknown();
  if (!type.isDynamicDim(dimension))
    return type.getDimSize(dimension);
  for (const auto &[known, form] : dimensions[shaped])
    if (known == dimension)
      return form;
  size_t slot = dimensions[shaped].size();
  dimensions[shaped].emplace_back(dimension, Quantity::unknown());

  llvm::SaveAndRestore nested(depth, depth + 1);
  ValueFacts facts(*this);
  if (depth <= kMaxDepth)
    describeByValueBounds(*this, shaped, dimension, facts);
  // A size is never negative, which the value that it was made from may not
  // say.
  if (facts.value.isKnown() && algebra.getInterval(facts.value).low < 0) {
    facts.addLowerBound(facts.value);
    facts.addUpperBound(std::exchange(facts.value, Quantity::unknown()));
  }
  Quantity form = conclude(facts, {0, std::numeric_limits<int64_t>::max()});
  return dimensions[shaped][slot].second = std::move(form);
}

Quantity Prover::getParameter(StringRef name) {
  auto [it, isNew] = parameters.try_emplace(name);
  if (isNew)
    it->second = algebra.addAtom(Interval::ofSigned(64));
  return Quantity::ofAtom(it->second);
}

const Prover::Scope *Prover::buildScope(Region &region, const Scope *parent) {
  Operation *op = region.getParentOp();
  GuardFacts facts(*this);
  for (const auto &[key, source] : findRangeSources(op->getName()))
    if (source.describeGuard)
      source.describeGuard(op, region, facts);

  Scope scope{parent, {}, parent ? parent->support : 0};
  auto add = [&](ArrayRef<Quantity> clause) {
    uint64_t support = 0;
    for (const Quantity &form : clause) {
      if (!form.isKnown() || algebra.getInterval(form).low >= 0)
        return;
      support |= algebra.getSupport(form);
    }
    scope.guards.push_back({Clause(clause), support});
    scope.support |= support;
  };
  llvm::for_each(facts.constraints.rows, add);
  llvm::for_each(facts.constraints.clauses, add);
  return scope.guards.empty() ? parent
                              : &scopeStorage.emplace_front(std::move(scope));
}

const Prover::Scope *Prover::getScope(Operation *at) {
  if (!at || onlySource)
    return nullptr;
  const Scope *scope = nullptr;
  SmallVector<Region *, 8> missing;
  for (Region *region = at->getParentRegion(); region && region->getParentOp();
       region = region->getParentRegion()) {
    if (auto it = scopes.find(region); it != scopes.end()) {
      scope = it->second;
      break;
    }
    missing.push_back(region);
    if (region->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  for (Region *region : llvm::reverse(missing)) {
    scope = buildScope(*region, scope);
    scopes[region] = scope;
  }
  return scope;
}

void Prover::forget(Value value) {
  values.erase(value);
  dimensions.erase(value);
}

void Prover::forgetIR() {
  algebra.clear();
  values.clear();
  dimensions.clear();
  parameters.clear();
  scopes.clear();
  scopeStorage.clear();
}

void Prover::notifyBlockErased(Block *block) {
  for (Value argument : block->getArguments())
    forget(argument);
}

void Prover::notifyOperationErased(Operation *op) {
  for (Value result : op->getResults())
    forget(result);
  for (Region &region : op->getRegions()) {
    scopes.erase(&region);
    for (Block &block : region)
      notifyBlockErased(&block);
  }
}

} // namespace mlir::ext::detail
