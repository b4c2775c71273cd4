//===- ProverFacts.cpp - Collecting facts ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/internal/BuiltinFacts.h"
#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/Effects.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// A value this far up a chain of definitions is taken as an unknown, which
/// bounds the stack.
static constexpr unsigned kMaxDepth = 96;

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

static bool isFunctionArgument(Value value) {
  return isa<BlockArgument>(value) &&
         isa_and_present<FunctionOpInterface>(getOwner(value)) &&
         value.getParentBlock()->isEntryBlock();
}

RegionId Prover::getId(Region *region) {
  Operation *holder = region ? region->getParentOp() : nullptr;
  if (!holder)
    return 0;
  auto [it, isNew] = regionIds.try_emplace(holder, nextRegionId);
  if (isNew)
    nextRegionId += holder->getNumRegions();
  return it->second + region->getRegionNumber();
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
  if (isFunctionArgument(value)) {
    if (options.describeArgument)
      options.describeArgument(cast<BlockArgument>(value), std::nullopt, facts);
    return true;
  }
  if (isDescribed ||
      (producer && describeSizeQuery(*this, producer, description)))
    return true;
  isDescribed = describeByValueBounds(*this, value, std::nullopt, description);
  return describeByInferredRange(*this, value, description) || isDescribed ||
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
  if (description.isPlainValue())
    return values[value] = std::move(description.value);
  RegionId region = getId(value.getParentRegion());
  Operation *producer = value.getDefiningOp();
  LinearForm form = description.buildForm(
      algebra, range, {region, /*needsValue=*/!isInductionVariable(value)},
      /*variesIn=*/producer && mayBeHoisted(producer) ? 0 : region);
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
  if (options.describeArgument && isFunctionArgument(shaped))
    options.describeArgument(cast<BlockArgument>(shaped), dimension, facts);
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
  LinearForm form = description.buildForm(
      algebra, {0, WideInterval::ofSigned(width).high},
      {getId(shaped.getParentRegion()), /*needsValue=*/true}, /*variesIn=*/0);
  return dimensions[shaped][slot].second = std::move(form);
}

LinearForm Prover::getParameter(StringRef name) {
  auto [it, isNew] = parameters.try_emplace(name);
  if (isNew)
    it->second = algebra.addAtom(WideInterval::ofSigned(64));
  return LinearForm::ofAtom(it->second);
}

void Prover::forget(Value value) {
  values.erase(value);
  dimensions.erase(value);
}

void Prover::forgetArguments(Block &block) {
  for (Value argument : block.getArguments())
    forget(argument);
}

void Prover::forgetOp(Operation *op) {
  scopesBefore.erase(op);
  if (op->getNumRegions() != 0)
    regionIds.erase(op);
  for (Value result : op->getResults())
    forget(result);
  for (Region &region : op->getRegions()) {
    scopes.erase(&region);
    indexWidths.forget(&region);
    if (branchingRegions.erase(&region))
      dominance.invalidate();
    for (Block &block : region)
      forgetArguments(block);
  }
}

void Prover::forgetWithin(Operation *op) {
  forEachOp(op, [&](Operation *nested) { forgetOp(nested); });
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
    // Whatever comes after these may rest on them, without using a result.
    if (dependent->hasSuccessors() || leavesAssumption(dependent))
      return forgetFacts();
    dependents.insert_range(dependent->getUsers());
    // What a terminator passes on becomes a result of the op around it.
    if (dependent->mightHaveTrait<OpTrait::IsTerminator>() &&
        dependent->getParentOp())
      dependents.insert(dependent->getParentOp());
  }
}

void Prover::forgetFacts() {
  assert(depth == 0 && "a value is being described");
  indexWidths.clear();
  values.clear();
  dimensions.clear();
  regionIds.clear();
  scopes.clear();
  scopesBefore.clear();
  branchingRegions.clear();
  dominance.invalidate();
}

void Prover::forgetIR() {
  forgetFacts();
  algebra.clear();
  parameters.clear();
  assumingOps.clear();
  scopeStorage.clear();
}

// What was proved of an op may rest on the guards around it and the assumptions
// before it, so it does not move with the op.
void Prover::notifyOperationInserted(Operation *op,
                                     OpBuilder::InsertPoint previous) {
  if (previous.isSet())
    forgetWithin(op);
}

void Prover::notifyBlockInserted(Block *block, Region *previous,
                                 Region::iterator) {
  if (branchingRegions.contains(block->getParent()) ||
      branchingRegions.contains(previous))
    return forgetFacts();
  if (!previous || previous == block->getParent())
    return;
  forgetArguments(*block);
  for (Operation &op : *block)
    forgetWithin(&op);
}

void Prover::notifyBlockErased(Block *block) {
  if (branchingRegions.contains(block->getParent()))
    return forgetFacts();
  forgetArguments(*block);
}

void Prover::notifyOperationErased(Operation *op) { forgetOp(op); }

} // namespace mlir::ext::detail
