//===- Bits.cpp - Masks, shifts and casts that do nothing -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/internal/Bits.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Range/EqualValues.h"
#include "mlir_ext/Support/Attributes.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionKindInterface.h"

namespace mlir::ext::detail {

LogicalResult replaceWithEqualValue(Operation *op, PatternRewriter &rewriter,
                                    RangeProver &prover) {
  Value result = op->getResult(0);
  unsigned width = prover.getWidth(result);
  if (width < 2)
    return rewriter.notifyMatchFailure(op, "it is on no plain integer");
  if (std::optional<int64_t> constant =
          prover.getConstant(op, prover.get(result));
      constant && llvm::isIntN(width, *constant)) {
    rewriter.replaceOp(op, buildConstantLike(rewriter, op, *constant));
    return success();
  }
  Value equal = findEqualPart(prover, result);
  if (!equal)
    return rewriter.notifyMatchFailure(op, "its result is a new value");
  return tryReplace(rewriter, op, NewValue(equal));
}

LogicalResult rejoinDigits(Operation *op, PatternRewriter &rewriter,
                           RangeProver &prover) {
  Value whole = findRejoined(prover, op);
  if (!whole)
    return rewriter.notifyMatchFailure(op, "it undoes no division");
  return tryReplace(rewriter, op, NewValue(whole));
}

/// The op behind an operand, if `op` may take that one's operands instead. In a
/// graph region, going from operand to operand might never end.
static Operation *getInnerOp(RangeProver &prover, Operation *op,
                             unsigned operand) {
  if (prover.getWidth(op->getResult(0)) < 2 ||
      mayBeGraphRegion(*op->getParentRegion()))
    return nullptr;
  return op->getOperand(operand).getDefiningOp();
}

LogicalResult mergeConstantMasks(Operation *op, PatternRewriter &rewriter,
                                 RangeProver &prover) {
  IntegerOp kind = classify(op);
  Operation *inner = getInnerOp(prover, op, 0);
  APInt first, second;
  if (classify(inner) != kind ||
      !matchPattern(inner->getOperand(1), m_ConstantInt(&first)) ||
      !matchPattern(op->getOperand(1), m_ConstantInt(&second)))
    return rewriter.notifyMatchFailure(op, "it has no two constant masks");
  APInt both = kind == IntegerOp::And  ? first & second
               : kind == IntegerOp::Or ? first | second
                                       : first ^ second;
  Value mask = buildConstantLike(rewriter, op, both.getSExtValue());
  rewriter.modifyOpInPlace(
      op, [&] { op->setOperands({inner->getOperand(0), mask}); });
  return success();
}

LogicalResult skipDiscardedBits(Operation *op, PatternRewriter &rewriter,
                                RangeProver &prover) {
  bool isMask = classify(op) == IntegerOp::And;
  for (unsigned side = 0; side != (isMask ? 2 : 1); ++side) {
    Operation *inner = getInnerOp(prover, op, side);
    IntegerOp kind = classify(inner);
    // An exact shift does read its low bits.
    if (!isBitwise(kind) || findAttr(op, "isExact"))
      continue;
    llvm::KnownBits other = prover.getKnownBits(op, op->getOperand(1 - side));
    unsigned width = other.getBitWidth();
    APInt discarded =
        isMask ? other.Zero
               : APInt::getLowBitsSet(
                     width, other.getMinValue().getLimitedValue(width - 1));
    for (unsigned skipped : {1, 0}) {
      llvm::KnownBits bits =
          prover.getKnownBits(op, inner->getOperand(skipped));
      if (!(discarded | (kind == IntegerOp::And ? bits.One : bits.Zero))
               .isAllOnes())
        continue;
      rewriter.modifyOpInPlace(
          op, [&] { op->setOperand(side, inner->getOperand(1 - skipped)); });
      return success();
    }
  }
  return rewriter.notifyMatchFailure(op, "each bit of its operands may count");
}

static arith::CmpIPredicate makeUnsigned(arith::CmpIPredicate predicate) {
  using Predicate = arith::CmpIPredicate;
  switch (predicate) {
  case Predicate::slt:
    return Predicate::ult;
  case Predicate::sle:
    return Predicate::ule;
  case Predicate::sgt:
    return Predicate::ugt;
  case Predicate::sge:
    return Predicate::uge;
  default:
    return predicate;
  }
}

LogicalResult narrowOrder(Operation *op, PatternRewriter &rewriter,
                          RangeProver &) {
  Operation *extension = op->getOperand(0).getDefiningOp();
  auto compare = dyn_cast<arith::CmpIOp>(op);
  // A clamp would add an extension, unless the old one goes.
  if (!isa_and_present<arith::ExtUIOp, arith::ExtSIOp>(extension) ||
      !extension->getOperand(0).getType().isInteger() ||
      (!compare && !extension->hasOneUse()))
    return rewriter.notifyMatchFailure(op, "it is on no widened scalar");
  bool isUnsigned = isa<arith::ExtUIOp>(extension);
  Value lhs = extension->getOperand(0);
  unsigned width = lhs.getType().getIntOrFloatBitWidth();
  Location location = op->getLoc();

  Value rhs;
  Operation *other = op->getOperand(1).getDefiningOp();
  if (other && other->getName() == extension->getName() &&
      other->getOperand(0).getType() == lhs.getType())
    rhs = other->getOperand(0);
  else if (APInt bound;
           matchPattern(op->getOperand(1), m_ConstantInt(&bound)) &&
           (isUnsigned ? bound.isIntN(width) : bound.isSignedIntN(width)))
    rhs = arith::ConstantOp::create(
        rewriter, location,
        rewriter.getIntegerAttr(lhs.getType(), bound.trunc(width)));
  else
    return rewriter.notifyMatchFailure(op, "its other operand may be wider");

  if (compare) {
    arith::CmpIPredicate predicate = compare.getPredicate();
    rewriter.replaceOpWithNewOp<arith::CmpIOp>(
        op, isUnsigned ? makeUnsigned(predicate) : predicate, lhs, rhs);
    return success();
  }
  OperationState narrow(location, op->getName(), {lhs, rhs}, lhs.getType());
  if (isUnsigned)
    narrow.name =
        OperationName(isMax(classify(op)) ? arith::MaxUIOp::getOperationName()
                                          : arith::MinUIOp::getOperationName(),
                      op->getContext());
  Value clamped = rewriter.create(narrow)->getResult(0);
  Type wide = op->getResult(0).getType();
  if (isUnsigned)
    rewriter.replaceOpWithNewOp<arith::ExtUIOp>(op, wide, clamped);
  else
    rewriter.replaceOpWithNewOp<arith::ExtSIOp>(op, wide, clamped);
  return success();
}

} // namespace mlir::ext::detail
