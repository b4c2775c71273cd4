//===- ProverFacts.cpp - Collecting facts ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"
#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// A value this far up a chain of definitions is taken as an unknown, which
/// bounds the stack.
static constexpr unsigned kMaxDepth = 96;

/// The guards of regions further out than this are not collected at once, so
/// that a first question costs the same at any depth.
static constexpr size_t kMaxNewScopes = 64;

static ArrayRef<RangeSource> getSources(Operation *op) {
  return op ? DialectTable<RangeSource>::find(op->getName())
            : ArrayRef<RangeSource>();
}

static unsigned getIntegerWidth(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  return integer && !integer.isUnsigned() ? integer.getWidth() : 0;
}

unsigned Prover::getWidth(Value value) {
  unsigned width = value.getType().isIndex()
                       ? getIndexWidth(value.getParentRegion())
                       : getIntegerWidth(value.getType());
  return width <= 64 ? width : 0;
}

static LinearForm fromAttribute(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  if (!integer || integer.getValue().getBitWidth() > 64 ||
      (!integer.getType().isIndex() && getIntegerWidth(integer.getType()) == 0))
    return LinearForm::unknown();
  return integer.getValue().getSExtValue();
}

bool Prover::withinReach(function_ref<bool()> collect) {
  if (depth == 0)
    reachLeft = options.reach;
  if (depth == kMaxDepth || reachLeft == 0)
    return false;
  --reachLeft;
  llvm::SaveAndRestore nested(depth, depth + 1);
  return collect();
}

/// Returns whether any source knows the op that `value` comes from.
bool Prover::collectFacts(Value value, Description &description) {
  ValueFacts facts(*this, description);
  if (soleSource && soleSource(value, facts))
    return true;
  Operation *producer = value.getDefiningOp();
  bool isDescribed =
      producer && describeArithmetic(*this, producer, description);
  if (soleSource || description.value.isKnown())
    return isDescribed;
  Operation *op = getOwner(value);
  for (const RangeSource &source : getSources(op)) {
    if (!source.describeValue)
      continue;
    source.describeValue(op, value, facts);
    isDescribed = true;
  }
  return isDescribed ||
         (producer && describeSizeQuery(*this, producer, description)) ||
         describeByValueBounds(*this, value, std::nullopt, description) ||
         (!producer && op && op->hasTrait<OpTrait::IsIsolatedFromAbove>());
}

LinearForm Prover::get(Value value) {
  // In a graph region, a value that depends on itself meets this placeholder.
  auto [it, isNew] = values.try_emplace(value, LinearForm::unknown());
  unsigned width = isNew ? getWidth(value) : 0;
  if (width == 0)
    return it->second;
  WideInterval range = WideInterval::ofSigned(width);
  if (Attribute attribute; matchPattern(value, m_Constant(&attribute))) {
    LinearForm constant = fromAttribute(attribute);
    // The attribute of an index has 64 bits, whatever the data layout says.
    bool isTruncated =
        constant.isKnown() && !range.contains(algebra.getInterval(constant));
    return it->second = isTruncated ? LinearForm::ofAtom(algebra.addAtom(range))
                                    : constant;
  }

  Description description;
  bool isDescribed =
      withinReach([&] { return collectFacts(value, description); });
  LinearForm form =
      description.buildForm(algebra, range, isa<BlockArgument>(value));
  if (!isDescribed && form.getTerms().size() == 1)
    algebra.getAtom(form.getTerms()[0].atom).undescribed = value;
  return values[value] = std::move(form);
}

LinearForm Prover::get(OpFoldResult value) {
  if (auto attribute = dyn_cast<Attribute>(value))
    return fromAttribute(attribute);
  return get(cast<Value>(value));
}

LinearForm Prover::get(AffineExpr expr, unsigned numDims, ValueRange operands) {
  return algebra.evaluate(expr, numDims, [&](unsigned position) {
    return get(operands[position]);
  });
}

SmallVector<LinearForm, 2> Prover::get(AffineMap map, ValueRange operands) {
  SmallVector<LinearForm, 2> results;
  for (AffineExpr expr : map.getResults())
    results.push_back(get(expr, map.getNumDims(), operands));
  return results;
}

bool Prover::collectSizeFacts(Value shaped, int64_t dimension,
                              Description &description) {
  ValueFacts facts(*this, description);
  Operation *op = getOwner(shaped);
  bool isDescribed = describeSize(*this, shaped, dimension, description);
  for (const RangeSource &source : getSources(op)) {
    if (!source.describeSize || description.value.isKnown())
      continue;
    source.describeSize(op, shaped, dimension, facts);
    isDescribed = true;
  }
  return isDescribed ||
         describeByValueBounds(*this, shaped, dimension, description);
}

LinearForm Prover::getDimension(Value shaped, int64_t dimension) {
  auto type = dyn_cast<ShapedType>(shaped.getType());
  unsigned width = getIndexWidth(shaped.getParentRegion());
  if (!type || !type.hasRank() || dimension < 0 ||
      dimension >= type.getRank() || width > 64)
    return LinearForm::unknown();
  if (!type.isDynamicDim(dimension))
    return type.getDimSize(dimension);
  for (const auto &[known, form] : dimensions[shaped])
    if (known == dimension)
      return form;
  size_t slot = dimensions[shaped].size();
  dimensions[shaped].emplace_back(dimension, LinearForm::unknown());

  Description description;
  withinReach([&] { return collectSizeFacts(shaped, dimension, description); });
  // A size is never negative, which the value that it was made from may not
  // say.
  if (LinearForm &size = description.value;
      size.isKnown() && algebra.getInterval(size).low < 0) {
    description.addLowerBound(size);
    description.addUpperBound(std::exchange(size, LinearForm::unknown()));
  }
  LinearForm form =
      description.buildForm(algebra, {0, WideInterval::ofSigned(width).high},
                            /*alwaysHolds=*/false);
  return dimensions[shaped][slot].second = std::move(form);
}

LinearForm Prover::getParameter(StringRef name) {
  auto [it, isNew] = parameters.try_emplace(name);
  if (isNew)
    it->second = algebra.addAtom(WideInterval::ofSigned(64));
  return LinearForm::ofAtom(it->second);
}

const Prover::Scope *Prover::buildScope(Region &region, const Scope *parent) {
  Operation *op = region.getParentOp();
  GuardFacts facts(*this);
  for (const RangeSource &source : getSources(op))
    if (source.describeGuard)
      source.describeGuard(op, region, facts);

  Scope scope{parent, {}, parent ? parent->support : 0};
  auto add = [&](ArrayRef<LinearForm> clause) {
    uint64_t support = 0;
    for (const LinearForm &form : clause) {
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
  if (!at || soleSource)
    return nullptr;
  const Scope *scope = nullptr;
  SmallVector<Region *, 8> missing;
  for (Region *region = at->getParentRegion();
       region && region->getParentOp() && missing.size() != kMaxNewScopes;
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
    // A guard's source may ask about its op, which must not lead back here.
    scopes[region] = scope;
    scope = buildScope(*region, scope);
    scopes[region] = scope;
  }
  return scope;
}

void Prover::forget(Value value) {
  values.erase(value);
  dimensions.erase(value);
}

void Prover::forgetOp(Operation *op) {
  for (Value result : op->getResults())
    forget(result);
  for (Region &region : op->getRegions()) {
    scopes.erase(&region);
    indexWidths.forget(&region);
    for (Block &block : region)
      notifyBlockErased(&block);
  }
}

void Prover::forgetDependents(Operation *op) {
  llvm::SetVector<Operation *> dependents;
  dependents.insert(op);
  DenseSet<Operation *> forgotten;
  for (size_t i = 0; i != dependents.size(); ++i) {
    Operation *dependent = dependents[i];
    walkOps(dependent, [&](Operation *nested) {
      if (!forgotten.insert(nested).second)
        return WalkResult::skip();
      forgetOp(nested);
      return WalkResult::advance();
    });
    dependents.insert_range(dependent->getUsers());
    // What a terminator passes on becomes a result of the op around it.
    if (dependent->mightHaveTrait<OpTrait::IsTerminator>() &&
        dependent->getParentOp())
      dependents.insert(dependent->getParentOp());
  }
}

void Prover::forgetIR() {
  assert(depth == 0 && "a value is being described");
  algebra.clear();
  indexWidths.clear();
  values.clear();
  dimensions.clear();
  parameters.clear();
  scopes.clear();
  scopeStorage.clear();
}

// What was proved of an op may rest on the guards around it, so it does not
// move with the op to another region.
void Prover::notifyOperationInserted(Operation *op,
                                     OpBuilder::InsertPoint previous) {
  if (previous.isSet() &&
      previous.getBlock()->getParent() != op->getParentRegion())
    forEachOp(op, [&](Operation *nested) { forgetOp(nested); });
}

void Prover::notifyBlockInserted(Block *block, Region *previous,
                                 Region::iterator) {
  if (!previous || previous == block->getParent())
    return;
  notifyBlockErased(block);
  for (Operation &op : *block)
    forEachOp(&op, [&](Operation *nested) { forgetOp(nested); });
}

void Prover::notifyBlockErased(Block *block) {
  for (Value argument : block->getArguments())
    forget(argument);
}

void Prover::notifyOperationErased(Operation *op) { forgetOp(op); }

} // namespace mlir::ext::detail
