//===- Poison.cpp - Values that are never poison --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/Poison.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Roles.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::ext::detail {
using namespace affine;

static constexpr size_t kMaxValues = 64;
static constexpr size_t kMaxUses = 256;

bool dividesOnlyByConstants(AffineMap map) {
  auto hasOtherDivisor = [](AffineExpr part) {
    return isDivision(part) &&
           !isa<AffineConstantExpr>(cast<AffineBinaryOpExpr>(part).getRHS());
  };
  return llvm::none_of(map.getResults(), [&](AffineExpr expr) {
    return anyPart(expr, hasOtherDivisor);
  });
}

bool isInductionVariable(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto loop = dyn_cast_if_present<LoopLikeOpInterface>(
      argument ? argument.getOwner()->getParentOp() : nullptr);
  return getAffineLoopOf(value) ||
         (loop && llvm::is_contained(loop.getLoopInductionVars().value_or(
                                         SmallVector<Value>()),
                                     value));
}

// By name, as this library links none of their dialects.
static bool isOneOf(Operation *op, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

/// Whether the op gets its result from all of the operands that it is given.
static bool isArithmetic(Operation *op) {
  return classify(op) != IntegerOp::None ||
         isOneOf(op, {"tensor.cast", "memref.cast"});
}

/// Whether a result of `op` is poison only if an operand is.
static bool makesNoPoison(Operation *op) {
  if (isa<AffineApplyOp, AffineMinOp, AffineMaxOp>(op))
    return dividesOnlyByConstants(getSoleMap(op));
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
      flagged && (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()))
    return false;
  using Kind = IntegerOp;
  return isa<arith::SelectOp>(op) ||
         isOneOf(op, {"tensor.cast", "memref.cast"}) ||
         llvm::is_contained({Kind::Add, Kind::Sub, Kind::Mul, Kind::CastSigned,
                             Kind::MinSigned, Kind::MaxSigned, Kind::Compare,
                             Kind::And, Kind::Or, Kind::Xor, Kind::RemSigned,
                             Kind::RemUnsigned},
                            classify(op));
}

/// For a shaped value or one of its sizes, the indices from which ops without
/// effects have made that shape. Those ops only pass poison on.
static SmallVector<Value> getSizesBehind(Value value) {
  if (auto size = value.getDefiningOp<ShapedDimOpInterface>())
    value = size.getShapedValue();
  SmallVector<Value> sizes;
  for (size_t i = 0; i != kMaxValues && isa<ShapedType>(value.getType()); ++i) {
    Operation *op = value.getDefiningOp();
    if (auto update = dyn_cast_if_present<DestinationStyleOpInterface>(op)) {
      value = update.getTiedOpOperand(cast<OpResult>(value))->get();
      continue;
    }
    if (auto slice = dyn_cast_if_present<OffsetSizeAndStrideOpInterface>(op)) {
      llvm::append_range(sizes, slice.getSizes());
      break;
    }
    if (!op || op->getNumOperands() == 0 || isa<LoopLikeOpInterface>(op) ||
        !isMemoryEffectFree(op))
      break;
    llvm::copy_if(op->getOperands(), std::back_inserter(sizes),
                  [](Value operand) { return operand.getType().isIndex(); });
    value = op->getOperand(0);
  }
  return sizes;
}

/// Of a tensor or memref, only the shape counts: it may hold poison.
static bool isSafeResult(Value value) {
  Operation *op = value.getDefiningOp();
  return isa<arith::ConstantOp, index::ConstantOp, ShapedDimOpInterface>(op) ||
         (isa<TensorType, BaseMemRefType>(value.getType()) &&
          (isa<OffsetSizeAndStrideOpInterface, DestinationStyleOpInterface>(
               op) ||
           isOneOf(op, {"memref.alloc", "memref.alloca", "tensor.empty",
                        "tensor.pad"}))) ||
         isOneOf(op, {"vector.vscale", "gpu.thread_id", "gpu.block_id",
                      "gpu.block_dim", "gpu.grid_dim"});
}

static bool isSafeArgument(BlockArgument argument) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(
      argument.getOwner()->getParentOp());
  return function
             ? argument.getOwner()->isEntryBlock() &&
                   argument.getArgNumber() < function.getNumArguments() &&
                   function.getArgAttr(argument.getArgNumber(), "llvm.noundef")
             : isInductionVariable(argument);
}

static bool isSafeSource(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument ? isSafeArgument(argument)
                  : isSafeResult(value) && getSizesBehind(value).empty();
}

/// Adds the values that `value` is poison only if one of them is.
static bool addSources(Value value, llvm::SmallSetVector<Value, 8> &sources) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return false;
  if (isSafeResult(value)) {
    sources.insert_range(getSizesBehind(value));
    return true;
  }
  Operation *op = result.getOwner();
  if (makesNoPoison(op)) {
    sources.insert_range(op->getOperands());
    return true;
  }
  if (!isOneOf(op, {"scf.for", "affine.for"}))
    return false;
  auto loop = cast<LoopLikeOpInterface>(op);
  sources.insert(loop.getInits()[result.getResultNumber()]);
  sources.insert(loop.getYieldedValues()[result.getResultNumber()]);
  return true;
}

static bool isInMap(OpOperand &use, AffineMap map, OperandRange operands) {
  return !operands.empty() &&
         use.getOperandNumber() - operands.getBeginOperandIndex() <
             operands.size() &&
         AppliedMap{map, {}}.usesOperand(use.getOperandNumber() -
                                         operands.getBeginOperandIndex());
}

static bool isInSoleMap(OpOperand &use) {
  AffineMap map = getSoleMap(use.getOwner());
  return isInMap(use, map, getSoleMapOperands(use.getOwner(), map));
}

/// Whether poison is undefined here, as it decides a branch, a bound, a size or
/// an address.
static bool needsValue(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto loop = dyn_cast<AffineForOp>(op))
    return isInMap(use, loop.getLowerBoundMap(),
                   loop.getLowerBoundOperands()) ||
           isInMap(use, loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  if (auto guard = dyn_cast<AffineIfOp>(op))
    return isInMap(use, getConstraintMap(guard.getIntegerSet()),
                   op->getOperands());
  // The first operand of a store is the value that is stored.
  if (use.getOperandNumber() == 0 &&
      isOneOf(op, {"affine.store", "memref.store"}))
    return false;
  if (isa<AffineLoadOp, AffineStoreOp>(op))
    return isa<MemRefType>(use.get().getType()) || isInSoleMap(use);
  if (isOneOf(op, {"vector.transfer_read", "vector.transfer_write"}))
    return isa<TensorType, MemRefType>(use.get().getType());
  if (isOneOf(op, {"scf.for"}))
    return use.getOperandNumber() < 3;
  if (isOneOf(op, {"cf.cond_br", "cf.switch"}))
    return use.getOperandNumber() == 0;
  // A view has no effects, so it only passes on a poison offset or size.
  if (isa<ShapedDimOpInterface, OffsetSizeAndStrideOpInterface>(op))
    return isa<ShapedType>(use.get().getType());
  return isOneOf(op,
                 {"cf.assert", "memref.alloc", "memref.alloca", "memref.load",
                  "memref.store", "scf.if", "scf.index_switch"});
}

/// Whether `op` has started whenever `at` does.
static bool startsNoLater(Operation *op, Operation *at) {
  Operation *around = op->getBlock()->findAncestorOpInBlock(*at);
  return around &&
         (around == op || (!mayBeGraphRegion(*op->getParentRegion()) &&
                           op->isBeforeInBlock(around)));
}

/// Whether poison in `value` would have been undefined by the time of `at`.
static bool isNeededBy(Value value, Operation *at) {
  auto isNeededAt = [&](OpOperand &use) {
    return needsValue(use) && startsNoLater(use.getOwner(), at);
  };
  // It may have too many uses to look at them all.
  for (OpOperand &use : at->getOpOperands())
    if (use.get() == value && isNeededAt(use))
      return true;
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(value);
  size_t usesLeft = kMaxUses;
  for (size_t i = 0; i != reached.size(); ++i) {
    for (OpOperand &use : reached[i].getUses()) {
      if (usesLeft-- == 0)
        return false;
      if (isNeededAt(use))
        return true;
      Operation *user = use.getOwner();
      if (isa<AffineApplyOp, AffineMinOp, AffineMaxOp>(user)
              ? isInSoleMap(use)
              : isArithmetic(user))
        reached.insert(user->getResult(0));
    }
  }
  return false;
}

bool isNeverPoison(Value value, Operation *at) {
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(value);
  for (size_t i = 0; i != reached.size(); ++i)
    if (!isSafeSource(reached[i]) && !(at && isNeededBy(reached[i], at)) &&
        (reached.size() > kMaxValues || !addSources(reached[i], reached)))
      return false;
  return true;
}

} // namespace mlir::ext::detail
