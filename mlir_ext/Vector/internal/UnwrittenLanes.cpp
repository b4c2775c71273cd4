//===- UnwrittenLanes.cpp - Masks of lanes that no one reads --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Vector/internal/UnwrittenLanes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {
using namespace vector;

/// For each dimension of the result of `op`, that of its mask.
static SmallVector<unsigned> getParallelDimensions(Operation *op) {
  SmallVector<unsigned> dimensions;
  if (auto contraction = dyn_cast_if_present<ContractionOp>(op)) {
    AffineMap result = contraction.getIndexingMapsArray().back();
    for (unsigned position : llvm::seq(result.getNumResults()))
      dimensions.push_back(result.getDimPosition(position));
  } else if (auto reduction = dyn_cast_if_present<MultiDimReductionOp>(op)) {
    for (auto [position, isReduced] :
         llvm::enumerate(reduction.getReductionMask()))
      if (!isReduced)
        dimensions.push_back(position);
  }
  return dimensions;
}

/// The mask under which `use` is written, if its dimensions are the vector's.
static CreateMaskOp getWriteMask(OpOperand &use) {
  auto write = dyn_cast<TransferWriteOp>(use.getOwner());
  if (!write || use.getOperandNumber() != 0 ||
      !write.getPermutationMap().isMinorIdentity() ||
      write.getTransferRank() != write.getVectorType().getRank())
    return nullptr;
  Value mask = write.isMasked() ? write.getMaskingOp().getMask()
                                : Value(write.getMask());
  return mask ? mask.getDefiningOp<CreateMaskOp>() : nullptr;
}

LogicalResult unmaskUnwrittenLanes(MaskOp op, PatternRewriter &rewriter,
                                   RangeProver &prover, const RangeOptions &) {
  auto mask = op.getMask().getDefiningOp<CreateMaskOp>();
  if (!mask)
    return rewriter.notifyMatchFailure(op, "its mask has no bounds");
  VectorType type = mask.getVectorType();
  SmallVector<Value> bounds = mask.getOperands();
  for (auto [lane, dimension] :
       llvm::enumerate(getParallelDimensions(op.getMaskableOp()))) {
    Quantity bound = prover.get(bounds[dimension]);
    int64_t size = type.getDimSize(dimension);
    auto dropsThem = [&, lane = lane](OpOperand &use) {
      CreateMaskOp written = getWriteMask(use);
      return written &&
             prover.proveLessOrEqual(
                 use.getOwner(), prover.get(written.getOperand(lane)), bound);
    };
    if (!type.getScalableDims()[dimension] &&
        bound.getConstantValue().value_or(0) < size &&
        llvm::all_of(op->getUses(), dropsThem))
      bounds[dimension] = arith::ConstantOp::create(
          rewriter, op.getLoc(), rewriter.getIndexAttr(size));
  }
  if (llvm::equal(bounds, mask.getOperands()))
    return rewriter.notifyMatchFailure(op, "a lane that is off may be read");
  Value wider = CreateMaskOp::create(rewriter, op.getLoc(), type, bounds);
  rewriter.modifyOpInPlace(op, [&] { op.getMaskMutable().assign(wider); });
  return success();
}

LogicalResult forwardMaskedWrite(TransferReadOp read, PatternRewriter &rewriter,
                                 RangeProver &, const RangeOptions &) {
  auto write = read.getBase().getDefiningOp<TransferWriteOp>();
  VectorType type = read.getVectorType();
  if (!write || !read.getMask() || read.getMask() != write.getMask() ||
      read.isMasked() || type != write.getVectorType() ||
      type.getElementType() != read.getPadding().getType() ||
      read.getIndices() != write.getIndices() || read.hasOutOfBoundsDim() ||
      write.hasOutOfBoundsDim() ||
      !read.getPermutationMap().isMinorIdentity() ||
      !write.getPermutationMap().isMinorIdentity())
    return rewriter.notifyMatchFailure(read, "it repeats no masked write");
  Value padding =
      BroadcastOp::create(rewriter, read.getLoc(), type, read.getPadding());
  rewriter.replaceOpWithNewOp<arith::SelectOp>(read, read.getMask(),
                                               write.getVector(), padding);
  return success();
}

} // namespace mlir::ext::detail
