//===- Roles.cpp - Which values are dimensions and symbols ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/Roles.h"

#include "mlir_ext/AffineUtils/AffineSum.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {
using namespace affine;

/// Visits to values, counting a shared one each time that it is reached.
static constexpr unsigned kMaxSymbolSteps = 1024;
static constexpr unsigned kMaxDimensionSteps = 64;

Operation *getAffineLoopOf(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *owner = argument ? argument.getOwner()->getParentOp() : nullptr;
  bool isVariable =
      isa_and_present<AffineParallelOp>(owner) ||
      (isa_and_present<AffineForOp>(owner) && argument.getArgNumber() == 0);
  return isVariable ? owner : nullptr;
}

bool passesOnDimensions(Operation *op) {
  return isa<AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp>(
      op);
}

bool isQuickToClassify(Value value) {
  SmallVector<Value, 8> pending = {value};
  for (unsigned steps = 0; !pending.empty(); ++steps) {
    if (steps == kMaxSymbolSteps)
      return false;
    Value next = pending.pop_back_val();
    if (isTopLevelValue(next))
      continue;
    // The first operand that is no symbol settles the question.
    Operation *op = next.getDefiningOp();
    if (!op)
      return true;
    if (next.getType().isIndex() || isa<BaseMemRefType>(next.getType()))
      llvm::append_range(pending, llvm::reverse(op->getOperands()));
  }
  return true;
}

static bool isQuickToClassifyAsDimension(Value value) {
  SmallVector<Value, 8> pending = {value};
  for (unsigned steps = 0; !pending.empty(); ++steps) {
    Value next = pending.pop_back_val();
    if (steps == kMaxDimensionSteps || !isQuickToClassify(next))
      return false;
    Operation *op = next.getDefiningOp();
    if (op && passesOnDimensions(op) && !isTopLevelValue(next))
      llvm::append_range(pending, op->getOperands());
  }
  return true;
}

Role getRole(Value value) {
  if (!value.getType().isIndex())
    return Role::Neither;
  if (isTopLevelValue(value))
    return Role::Symbol;
  Operation *op = value.getDefiningOp();
  if (!op)
    return getAffineLoopOf(value) ? Role::Dimension : Role::Neither;
  if (op->hasTrait<OpTrait::ConstantLike>())
    return Role::Symbol;
  if (!isQuickToClassify(value))
    return Role::Unknown;
  if (isValidSymbol(value))
    return Role::Symbol;
  if (!passesOnDimensions(op))
    return Role::Neither;
  if (!isQuickToClassifyAsDimension(value))
    return Role::Unknown;
  return isValidDim(value) ? Role::Dimension : Role::Neither;
}

/// Whether `matches` accepts a use of `value`, or of a result of a user that
/// `isFollowed`, and so on.
static bool anyUseThrough(Value value,
                          function_ref<bool(Operation *)> isFollowed,
                          function_ref<bool(OpOperand &)> matches) {
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(value);
  for (size_t i = 0; i != reached.size(); ++i) {
    for (OpOperand &use : reached[i].getUses()) {
      if (matches(use))
        return true;
      if (isFollowed(use.getOwner()))
        reached.insert_range(use.getOwner()->getResults());
    }
  }
  return false;
}

bool hasToBeSymbol(AffineMap map, unsigned position) {
  if (position < map.getNumDims())
    return false;
  unsigned symbol = position - map.getNumDims();
  auto isNonLinear = [&](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (!binary || expr.getKind() == AffineExprKind::Add ||
        isa<AffineConstantExpr>(binary.getRHS()))
      return false;
    return (isDivision(expr) ? binary.getRHS() : expr)
        .isFunctionOfSymbol(symbol);
  };
  return llvm::any_of(map.getResults(), [&](AffineExpr expr) {
    return anyPart(expr, isNonLinear);
  });
}

bool canBecomeDimension(Value value) {
  return !anyUseThrough(value, passesOnDimensions, [](OpOperand &use) {
    unsigned position = use.getOperandNumber();
    if (auto apply = dyn_cast<AffineApplyOp>(use.getOwner()))
      return hasToBeSymbol(apply.getMap(), position);
    // Canonicalization may turn these into an affine.apply.
    if (auto min = dyn_cast<AffineMinOp>(use.getOwner()))
      return hasToBeSymbol(min.getMap(), position);
    auto max = dyn_cast<AffineMaxOp>(use.getOwner());
    return max && hasToBeSymbol(max.getMap(), position);
  });
}

bool isAppliedAsSymbol(Value value) {
  return anyUseThrough(value, passesOnDimensions, [](OpOperand &use) {
    auto apply = dyn_cast<AffineApplyOp>(use.getOwner());
    return apply && use.getOperandNumber() >= apply.getMap().getNumDims();
  });
}

bool isRoleNeeded(Value value) {
  // A pure op of symbols gives a symbol, and so does the size of a memref that
  // is made from symbols.
  auto mayInherit = [](Operation *user) {
    auto resultTypes = user->getResultTypes();
    return llvm::any_of(resultTypes, llvm::IsaPred<BaseMemRefType>) ||
           (llvm::any_of(resultTypes, llvm::IsaPred<IndexType>) &&
            isPure(user));
  };
  return value.getType().isIndex() &&
         anyUseThrough(value, mayInherit, [](OpOperand &use) {
           Operation *user = use.getOwner();
           if (!use.get().getType().isIndex())
             return false;
           if (isa<AffineWriteOpInterface>(user))
             return use.getOperandNumber() != 0;
           if (auto loop = dyn_cast<AffineForOp>(user))
             return use.getOperandNumber() < loop.getNumControlOperands();
           return isa_and_present<AffineDialect>(user->getDialect()) &&
                  !isa<AffineMinOp, AffineMaxOp, AffineYieldOp>(user) &&
                  !passesOnDimensions(user);
         });
}

} // namespace mlir::ext::detail
