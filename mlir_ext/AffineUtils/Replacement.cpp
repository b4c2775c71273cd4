//===- Replacement.cpp - Replacements that keep maps valid ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/Replacement.h"

#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Support/Walk.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {
using namespace affine;

static constexpr StringLiteral kRefusal =
    "an affine op would be left with an invalid operand";

static bool canTakeRole(Value replaced, Role role) {
  if (role == Role::Symbol || !replaced.getType().isIndex())
    return true;
  Role old = getRole(replaced);
  if (old == role && role != Role::Unknown)
    return true;
  if (role != Role::Neither && old != Role::Dimension &&
      !canBecomeDimension(replaced))
    return false;
  return old == Role::Neither || !isRoleNeeded(replaced);
}

NewValue NewValue::maxOf(AppliedMap applied) {
  NewValue result(applied.getSoleOperand());
  result.applied = std::move(applied);
  return result;
}

bool NewValue::canReplace(Value replaced) const {
  if (replaced.use_empty())
    return true;
  if (value)
    return value != replaced && canTakeRole(replaced, getRole(value));
  bool isApply = applied.map.getNumResults() == 1;
  Role role = Role::Symbol;
  for (auto [position, operand] : llvm::enumerate(applied.operands)) {
    Role own = isApply && !applied.usesOperand(position) ? Role::Symbol
                                                         : getRole(operand);
    if (isApply && (own == Role::Dimension || own == Role::Unknown) &&
        hasToBeSymbol(applied.map, position))
      return false;
    role = std::max(role, own);
  }
  if (!isApply && role == Role::Dimension)
    role = Role::Neither;
  return canTakeRole(replaced, role);
}

Value NewValue::build(OpBuilder &builder, Location location) const {
  return value ? value
               : buildExtremum(builder, location, applied, /*isMax=*/true);
}

/// An operand that gains a role can make a dimension of what is computed from
/// it, so this repairs the `affine.apply` ops downstream.
static void replaceUses(RewriterBase &rewriter, Value from, Value to) {
  if (from.use_empty())
    return;
  Role old = getRole(from);
  Role role = old == Role::Dimension ? old : getRole(to);
  SmallVector<Operation *> users(from.getUsers());
  rewriter.replaceAllUsesWith(from, to);
  if (to.getType().isIndex())
    for (Operation *user : users)
      (void)repairSubscripts(rewriter, user);

  if (role == old || role == Role::Neither)
    return;
  llvm::SmallSetVector<Operation *, 8> affected(users.begin(), users.end());
  SmallVector<AffineApplyOp> applies;
  for (size_t i = 0; i != affected.size(); ++i) {
    Operation *op = affected[i];
    if (auto apply = dyn_cast<AffineApplyOp>(op))
      applies.push_back(apply);
    for (Value result : op->getResults())
      if (passesOnDimensions(op) || getRole(result) == Role::Symbol)
        affected.insert_range(result.getUsers());
  }
  for (AffineApplyOp apply : applies)
    (void)repairApply(rewriter, apply);
}

static void replaceOp(RewriterBase &rewriter, Operation *op,
                      ArrayRef<Value> values) {
  // Listeners expect to hear of a replacement while the uses are still there.
  if (auto *listener =
          dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener()))
    listener->notifyOperationReplaced(op, values);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values))
    replaceUses(rewriter, result, value);
  assert(op->use_empty() && "no value replaces itself");
  rewriter.eraseOp(op);
}

LogicalResult tryReplace(RewriterBase &rewriter, Operation *op,
                         ArrayRef<NewValue> results) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), results))
    if (!value.canReplace(result))
      return rewriter.notifyMatchFailure(op, kRefusal);
  rewriter.setInsertionPoint(op);
  replaceOp(rewriter, op, llvm::map_to_vector(results, [&](const NewValue &v) {
              return v.build(rewriter, op->getLoc());
            }));
  return success();
}

/// Whatever stands directly in an affine scope is a symbol.
static bool isInAffineScope(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && parent->hasTrait<OpTrait::AffineScope>();
}

bool canReplaceWithAnyOp(Operation *op) {
  return isInAffineScope(op) ||
         llvm::all_of(op->getResults(), [](Value result) {
           return canTakeRole(result, Role::Neither);
         });
}

LogicalResult tryRestructure(RewriterBase &rewriter, Operation *op,
                             ArrayRef<Substitution> arguments,
                             ArrayRef<Value> sources,
                             function_ref<SmallVector<Value>()> moveBody) {
  bool isTopLevel = isInAffineScope(op);
  for (const auto &[argument, value] : arguments)
    if (!value.canReplace(argument))
      return rewriter.notifyMatchFailure(op, kRefusal);
  for (auto [result, source] : llvm::zip_equal(op->getResults(), sources))
    if (!isTopLevel && source != result && !result.use_empty() &&
        !canTakeRole(result, source ? getRole(source) : Role::Neither))
      return rewriter.notifyMatchFailure(op, kRefusal);

  rewriter.setInsertionPoint(op);
  for (const auto &[argument, value] : arguments)
    if (!argument.use_empty())
      replaceUses(rewriter, argument, value.build(rewriter, op->getLoc()));
  // Values that move to the top level gain a role without being replaced.
  SmallVector<AffineApplyOp> moved;
  if (isTopLevel)
    forEachOp(op, [&](Operation *nested) {
      if (auto apply = dyn_cast<AffineApplyOp>(nested))
        moved.push_back(apply);
    });
  SmallVector<Value> results = moveBody();
  llvm::erase_if(moved,
                 [&](Operation *apply) { return op->isAncestor(apply); });
  replaceOp(rewriter, op, results);
  for (AffineApplyOp apply : moved)
    (void)repairApply(rewriter, apply);
  return success();
}

LogicalResult tryInline(RewriterBase &rewriter, Operation *op, Block *block,
                        ArrayRef<NewValue> arguments) {
  SmallVector<Substitution> substitutions;
  for (auto [argument, value] :
       llvm::zip_equal(block->getArguments(), arguments))
    substitutions.push_back({argument, value});
  Operation *yield = block->getTerminator();
  auto getYielded = [&] { return SmallVector<Value>(yield->getOperands()); };
  // In a graph region, an op can yield its own result.
  if (llvm::any_of(getYielded(),
                   [&](Value value) { return value.getDefiningOp() == op; }))
    return rewriter.notifyMatchFailure(op, "it yields its own result");
  return tryRestructure(rewriter, op, substitutions, getYielded(), [&] {
    rewriter.inlineBlockBefore(block, op,
                               SmallVector<Value>(block->getArguments()));
    SmallVector<Value> results = getYielded();
    rewriter.eraseOp(yield);
    return results;
  });
}

} // namespace mlir::ext::detail
