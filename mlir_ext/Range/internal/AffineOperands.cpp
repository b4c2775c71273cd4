//===- AffineOperands.cpp - Keeping dimensions and symbols legal ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/AffineOperands.h"

#include "mlir_ext/Compatibility.h"
#include "mlir_ext/Range/internal/AffineSum.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {
using namespace affine;

bool isDimensionOnly(Value value) {
  if (isa<BlockArgument>(value))
    return isAffineInductionVar(value);
  return value.getDefiningOp<AffineApplyOp>() && isValidDim(value) &&
         !isValidSymbol(value);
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

/// Whether the operand at `position` is a symbol in a product or a divisor.
static bool hasToBeSymbol(AffineMap map, unsigned position) {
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
  return !anyUseThrough(
      value, llvm::IsaPred<AffineApplyOp>, [](OpOperand &use) {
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

bool isNeededAsDimension(Value value) {
  // A pure op of symbols gives a symbol.
  auto mayInherit = [](Operation *user) {
    return llvm::any_of(user->getResultTypes(), llvm::IsaPred<IndexType>) &&
           isPure(user);
  };
  return value.getType().isIndex() &&
         anyUseThrough(value, mayInherit, [](OpOperand &use) {
           Operation *user = use.getOwner();
           if (auto store = dyn_cast<AffineWriteOpInterface>(user))
             return use.getOperandNumber() != 0;
           if (auto loop = dyn_cast<AffineForOp>(user))
             return use.getOperandNumber() < loop.getNumControlOperands();
           return isa_and_present<AffineDialect>(user->getDialect()) &&
                  !isa<AffineApplyOp, AffineMinOp, AffineMaxOp, AffineYieldOp,
                       AffineDelinearizeIndexOp, AffineLinearizeIndexOp>(user);
         });
}

static bool isUsed(AffineMap map, unsigned position) {
  return position < map.getNumDims()
             ? map.isFunctionOfDim(position)
             : map.isFunctionOfSymbol(position - map.getNumDims());
}

static bool isMaterializable(AffineMap map, ValueRange operands) {
  return llvm::none_of(llvm::enumerate(operands), [&](auto operand) {
    return hasToBeSymbol(map, operand.index()) &&
           isDimensionOnly(operand.value());
  });
}

bool canReplaceWithMap(Value replaced, AffineMap map, ValueRange operands) {
  return isMaterializable(map, operands) &&
         (llvm::none_of(llvm::enumerate(operands),
                        [&](auto operand) {
                          return isUsed(map, operand.index()) &&
                                 isDimensionOnly(operand.value());
                        }) ||
          isDimensionOnly(replaced) || canBecomeDimension(replaced));
}

/// Drops unused operands, and makes a dimension of each symbol that is none.
static AffineMap legalize(AffineMap map, ValueRange operands,
                          SmallVectorImpl<Value> &dims) {
  MLIRContext *context = map.getContext();
  SmallVector<Value> symbols;
  SmallVector<AffineExpr> replacements(operands.size());
  for (auto [position, operand] : llvm::enumerate(operands)) {
    if (!isUsed(map, position))
      continue;
    bool isDim = position < map.getNumDims() || isDimensionOnly(operand);
    replacements[position] = isDim
                                 ? getAffineDimExpr(dims.size(), context)
                                 : getAffineSymbolExpr(symbols.size(), context);
    (isDim ? dims : symbols).push_back(operand);
  }
  unsigned numDims = dims.size();
  llvm::append_range(dims, symbols);
  if (numDims == map.getNumDims() && dims.size() == operands.size())
    return map;
  return map.replaceDimsAndSymbols(
      ArrayRef(replacements).take_front(map.getNumDims()),
      ArrayRef(replacements).drop_front(map.getNumDims()), numDims,
      symbols.size());
}

Value materialize(RewriterBase &rewriter, Location location, AffineMap map,
                  ValueRange operands) {
  AffineExpr expr = map.getResult(0);
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return create<arith::ConstantIndexOp>(rewriter, location,
                                          constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[map.getNumDims() + symbol.getPosition()];
  if (!isMaterializable(map, operands))
    return {};
  SmallVector<Value> used;
  map = legalize(map, operands, used);
  return AffineApplyOp::create(rewriter, location, map, used);
}

void replaceKeepingMapsValid(RewriterBase &rewriter, Value from, Value to) {
  llvm::SmallSetVector<Operation *, 8> applies;
  auto addUsers = [&](Value value) {
    for (Operation *user : value.getUsers())
      if (isa<AffineApplyOp>(user))
        applies.insert(user);
  };
  addUsers(from);
  bool becomesDimension =
      !applies.empty() && isDimensionOnly(to) && !isDimensionOnly(from);
  rewriter.replaceAllUsesWith(from, to);
  for (size_t i = 0; becomesDimension && i != applies.size(); ++i) {
    auto apply = cast<AffineApplyOp>(applies[i]);
    addUsers(apply);
    if (llvm::none_of(apply.getSymbolOperands(), isDimensionOnly))
      continue;
    SmallVector<Value> operands;
    AffineMap map = legalize(apply.getMap(), apply.getMapOperands(), operands);
    rewriter.modifyOpInPlace(apply, [&] {
      apply.setMap(map);
      apply->setOperands(operands);
    });
  }
}

void replaceKeepingMapsValid(RewriterBase &rewriter, Operation *op,
                             ValueRange values) {
  SmallVector<Value> replacements = values;
  // Listeners expect to hear of a replacement while the uses are still there.
  if (auto *listener =
          dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener()))
    listener->notifyOperationReplaced(op, replacements);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), replacements))
    replaceKeepingMapsValid(rewriter, result, value);
  rewriter.eraseOp(op);
}

bool wouldLoseSymbol(Value replaced, Value replacement) {
  return isNeededAsDimension(replaced) && isValidSymbol(replaced) &&
         !isValidSymbol(replacement);
}

static bool canReplace(ValueRange from, ValueRange to) {
  return llvm::all_of_zip(from, to, [](Value replaced, Value value) {
    return replaced == value || !isDimensionOnly(value) ||
           canBecomeDimension(replaced);
  });
}

LogicalResult replaceIfMapsStayValid(RewriterBase &rewriter, Operation *op,
                                     ValueRange values) {
  if (!canReplace(op->getResults(), values))
    return rewriter.notifyMatchFailure(op, "a dimension would be a symbol");
  replaceKeepingMapsValid(rewriter, op, values);
  return success();
}

bool canReplaceWithBlock(Operation *op, Block *block, ValueRange arguments) {
  // Whether a yielded value will be a dimension depends on the arguments.
  return canReplace(block->getArguments(), arguments) &&
         (op->getParentOp()->hasTrait<OpTrait::AffineScope>() ||
          llvm::all_of_zip(op->getResults(),
                           block->getTerminator()->getOperands(),
                           [](Value result, Value yielded) {
                             return canBecomeDimension(result) &&
                                    !wouldLoseSymbol(result, yielded);
                           }));
}

void replaceWithBlock(RewriterBase &rewriter, Operation *op, Block *block,
                      ValueRange arguments) {
  SmallVector<Value> values = arguments;
  for (auto [argument, value] : llvm::zip_equal(block->getArguments(), values))
    if (!argument.use_empty())
      replaceKeepingMapsValid(rewriter, argument, value);
  Operation *yield = block->getTerminator();
  rewriter.inlineBlockBefore(block, op, values);
  values = yield->getOperands();
  rewriter.eraseOp(yield);
  replaceKeepingMapsValid(rewriter, op, values);
}

} // namespace mlir::ext::detail
