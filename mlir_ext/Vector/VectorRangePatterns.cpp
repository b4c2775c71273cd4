//===- VectorRangePatterns.cpp - Transfers and masks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Vector/VectorRangePatterns.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/Explainer.h"
#include "mlir_ext/Support/Effects.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Vector/Lanes.h"
#include "mlir_ext/Vector/internal/UnwrittenLanes.h"

#include "mlir/IR/Matchers.h"

namespace mlir::ext {
using namespace detail;
using namespace vector;

/// The first op at which all operands of `op` are known. Its search is short,
/// and may end before that op.
static Operation *findEarliestPlace(Operation *op, ValueRange operands) {
  auto definesOperand = [&](auto &&values) {
    return llvm::any_of(values, [&](Value value) {
      return llvm::is_contained(operands, value);
    });
  };
  for (int opsLeft = 256;;) {
    Operation *before = op->getPrevNode();
    Operation *holder = op->getParentOp();
    if (before ? definesOperand(before->getResults())
               : definesOperand(op->getBlock()->getArguments()) ||
                     holder->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return op;
    if (before)
      op = --opsLeft > 0 ? before : &op->getBlock()->front();
    else
      op = op->getBlock()->isEntryBlock()
               ? holder
               : &op->getParentRegion()->front().front();
  }
}

/// A transfer on a tensor has no effects, so upstream may move it to wherever
/// its operands are known. What it promises has to hold there too.
static bool areProved(RangeProver &prover, Operation *at,
                      const std::optional<Obligations> &obligations) {
  auto holdAt = [&](Operation *place) {
    return llvm::all_of(*obligations, [&](const Obligation &obligation) {
      return obligation.isProved(prover, place);
    });
  };
  if (!obligations || !holdAt(at))
    return false;
  auto mask = dyn_cast<MaskOp>(at);
  Operation *access = mask && mask.getMaskableOp() ? mask.getMaskableOp() : at;
  if (!isa<VectorTransferOpInterface>(access) || !mayBeHoisted(access))
    return true;
  SmallVector<Value> operands = access->getOperands();
  if (mask)
    operands.push_back(mask.getMask());
  return holdAt(findEarliestPlace(at, operands));
}

static bool isFull(RangeProver &prover, Operation *at, Value mask) {
  return areProved(prover, at, getFullMaskObligations(prover, at, mask));
}

static Value buildMask(OpBuilder &builder, Location location, Type type,
                       bool isTrue) {
  return arith::ConstantOp::create(
      builder, location,
      DenseElementsAttr::get(cast<VectorType>(type), isTrue));
}

///   vector.transfer_read %t[%i], %pad, %mask : vector<4xf32>
///   ->  no %mask               if all its lanes are true
///   ->  in_bounds = [true]     if 0 <= i and i + 4 <= dim(t)
template <typename TransferOp>
static LogicalResult simplifyTransfer(TransferOp op, PatternRewriter &rewriter,
                                      RangeProver &prover,
                                      const RangeOptions &) {
  if (op.getMask() && isFull(prover, op, op.getMask())) {
    rewriter.modifyOpInPlace(op, [&] { op.getMaskMutable().clear(); });
    return success();
  }
  SmallVector<bool> inBounds = op.getInBoundsValues();
  bool changed = false;
  for (auto [dimension, isInBounds] : llvm::enumerate(inBounds))
    if (!isInBounds &&
        areProved(prover, op, getInBoundsObligations(prover, op, dimension)))
      changed = isInBounds = true;
  if (!changed)
    return rewriter.notifyMatchFailure(op, "the ranges decide nothing");
  rewriter.modifyOpInPlace(
      op, [&] { op.setInBoundsAttr(rewriter.getBoolArrayAttr(inBounds)); });
  return success();
}

/// Writes `vector<4x8>` in the place of its broadcast to `vector<1x4x8>`, once
/// the new dimension is known to be in bounds. Only a write of the type that
/// was read lets upstream keep an accumulator in registers.
///
///   transfer_write broadcast(%v), %t[%i, %j, %k]  ->  transfer_write %v, ...
static LogicalResult dropUnitDimensions(TransferWriteOp op,
                                        PatternRewriter &rewriter,
                                        RangeProver &, const RangeOptions &) {
  Operation *producer = op.getVector().getDefiningOp();
  auto source = isa_and_present<BroadcastOp, ShapeCastOp>(producer)
                    ? dyn_cast<VectorType>(producer->getOperand(0).getType())
                    : nullptr;
  VectorType written = op.getVectorType();
  if (!source || source.getRank() == 0 ||
      source.getRank() >= written.getRank() || written.isScalable() ||
      source.isScalable() || op.getMask() || op.isMasked() ||
      op.getTransferRank() != written.getRank() ||
      !op.getPermutationMap().isMinorIdentity() ||
      source.getNumElements() != written.getNumElements() ||
      source.getShape() != written.getShape().take_back(source.getRank()))
    return rewriter.notifyMatchFailure(
        op, "it writes no vector that has just gained dimensions of 1");
  SmallVector<bool> inBounds = op.getInBoundsValues();
  if (llvm::is_contained(ArrayRef(inBounds).drop_back(source.getRank()), false))
    return rewriter.notifyMatchFailure(op,
                                       "those dimensions may be out of bounds");
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperand(0, producer->getOperand(0));
    op.setPermutationMap(
        op.getPermutationMap().getMinorSubMap(source.getRank()));
    op.setInBoundsAttr(rewriter.getBoolArrayAttr(
        ArrayRef(inBounds).take_back(source.getRank())));
  });
  return success();
}

/// A bound that covers its dimension becomes a constant, so that the lowering
/// computes only the dimensions that can be partial.
///
///   vector.create_mask %m, %n : vector<4x8xi1>
///   ->  dense<false>                  if m <= 0 or n <= 0
///   ->  dense<true>                   if m >= 4 and n >= 8
///   ->  vector.create_mask %c4, %n    if m >= 4
static LogicalResult simplifyMask(CreateMaskOp op, PatternRewriter &rewriter,
                                  RangeProver &prover, const RangeOptions &) {
  VectorType type = op.getVectorType();
  bool isEmpty = llvm::any_of(op.getOperands(), [&](Value bound) {
    return prover.proveNonNegative(op, -prover.get(bound));
  });
  if (isEmpty || isFull(prover, op, op)) {
    rewriter.replaceOp(op, buildMask(rewriter, op.getLoc(), type, !isEmpty));
    return success();
  }
  bool changed = false;
  for (auto [bound, size, isScalable] : llvm::zip(
           op->getOpOperands(), type.getShape(), type.getScalableDims())) {
    if (isScalable || matchPattern(bound.get(), m_Constant()) ||
        !prover.proveLessOrEqual(op, size, prover.get(bound.get())))
      continue;
    Value constant = arith::ConstantOp::create(rewriter, op.getLoc(),
                                               rewriter.getIndexAttr(size));
    rewriter.modifyOpInPlace(op,
                             [&, &operand = bound] { operand.set(constant); });
    changed = true;
  }
  return changed ? success()
                 : rewriter.notifyMatchFailure(op, "it may be partial");
}

/// A mask may be known to be full only where it is used, as under a guard.
///
///   vector.maskedload %m[%i], %mask, %v  ->  vector.maskedload ..., %full, %v
template <typename MaskedOp>
static LogicalResult fillMask(MaskedOp op, PatternRewriter &rewriter,
                              RangeProver &prover, const RangeOptions &) {
  Value mask = op.getMask();
  if (matchPattern(mask, m_Constant()) ||
      mask.getDefiningOp<ConstantMaskOp>() || !isFull(prover, op, mask))
    return rewriter.notifyMatchFailure(
        op, "its mask is constant, or may be partial");
  // A vector.mask has room for only one op.
  if (isa<MaskOp>(op->getParentOp()))
    rewriter.setInsertionPoint(op->getParentOp());
  Value full = buildMask(rewriter, op.getLoc(), mask.getType(), true);
  rewriter.modifyOpInPlace(op, [&] { op.getMaskMutable().assign(full); });
  return success();
}

///   arith.cmpi slt, (step + broadcast(%i)), broadcast(%n) : vector<4xindex>
///   ->  dense<true>    if i + 3 < n
static LogicalResult decideLanes(arith::CmpIOp op, PatternRewriter &rewriter,
                                 RangeProver &prover, const RangeOptions &) {
  if (!isa<VectorType>(op.getType()) || isa<MaskOp>(op->getParentOp()))
    return failure();
  for (bool outcome : {true, false}) {
    arith::CmpIPredicate predicate =
        outcome ? op.getPredicate() : arith::invertPredicate(op.getPredicate());
    if (!areProved(prover, op,
                   getLaneObligations(prover, op, predicate, op.getLhs(),
                                      op.getRhs())))
      continue;
    rewriter.replaceOp(op,
                       buildMask(rewriter, op.getLoc(), op.getType(), outcome));
    return success();
  }
  return rewriter.notifyMatchFailure(op, "the lanes may differ");
}

template <typename... MaskedOps>
static void addMaskedOpPatterns(RewritePatternSet &patterns,
                                const RangeOptions &options) {
  (addRangePattern<MaskedOps>(patterns, options, "FillMaskByRange", fillMask),
   ...);
}

void populateVectorRangePatterns(RewritePatternSet &patterns,
                                 const RangeOptions &options) {
  addRangePattern<TransferReadOp>(patterns, options, "SimplifyTransferByRange",
                                  simplifyTransfer);
  addRangePattern<TransferWriteOp>(patterns, options, "SimplifyTransferByRange",
                                   simplifyTransfer);
  addRangePattern<TransferWriteOp>(
      patterns, options, "DropUnitDimensionsInBounds", dropUnitDimensions);
  addRangePattern<CreateMaskOp>(patterns, options, "SimplifyMaskByRange",
                                simplifyMask);
  addRangePattern<arith::CmpIOp>(patterns, options, "DecideLanesByRange",
                                 decideLanes);
  addRangePattern<MaskOp>(patterns, options, "UnmaskUnwrittenLanes",
                          unmaskUnwrittenLanes);
  addRangePattern<TransferReadOp>(patterns, options, "ForwardMaskedWrite",
                                  forwardMaskedWrite);
  addMaskedOpPatterns<MaskOp, MaskedLoadOp, MaskedStoreOp, GatherOp, ScatterOp,
                      ExpandLoadOp, CompressStoreOp>(patterns, options);
}

void registerVectorRangePatterns(DialectRegistry &registry) {
  registerRangePatterns(registry, VectorDialect::getDialectNamespace(),
                        populateVectorRangePatterns);
}

void explainRemainingMasks(Operation *root, const RangeOptions &options) {
  RangeProver prover(options);
  Explainer explainer(root, prover);
  auto explain = [&](Operation *op, const Twine &what,
                     const std::optional<Obligations> &obligations) {
    if (std::string gap =
            obligations ? explainer.explain(op, *obligations) : "";
        !gap.empty())
      emitRemark(op->getLoc()) << op->getName() << what << gap;
  };
  forEachOp(root, [&](Operation *op) {
    if (isa<CreateMaskOp, arith::CmpIOp>(op) &&
        isa<VectorType>(op->getResult(0).getType()))
      explain(op, " stays: to be all true, ",
              getFullMaskObligations(prover, op, op->getResult(0)));
    if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
      for (unsigned dimension : llvm::seq(transfer.getTransferRank()))
        if (!transfer.isDimInBounds(dimension))
          explain(op,
                  " is not in bounds along dimension " + Twine(dimension) +
                      ": ",
                  getInBoundsObligations(prover, transfer, dimension));
  });
}

} // namespace mlir::ext
