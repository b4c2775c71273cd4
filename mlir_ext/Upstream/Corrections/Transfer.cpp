//===- Transfer.cpp - Vector transfers, loads and stores ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/Vectors.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {
using namespace vector;

static bool mayBeWronglyMarked(Operation *op) {
  auto transfer = cast<VectorTransferOpInterface>(op);
  for (auto [index, expr] :
       llvm::enumerate(transfer.getPermutationMap().getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    if (!dim || transfer.isDimInBounds(index) ||
        transfer.getShapedType().isDynamicDim(dim.getPosition()))
      continue;
    std::optional<int64_t> start =
        getConstantIntValue(transfer.getIndices()[dim.getPosition()]);
    if (start && (*start < 0 || *start > INT64_MAX / 2 ||
                  transfer.getVectorType().getScalableDims()[index]))
      return true;
  }
  return false;
}

/// Upstream takes the last dimensions of a tensor to be those that a transfer
/// runs along, for as far as the vector's least size.
static bool hasPlainExtent(VectorTransferOpInterface transfer) {
  return transfer.getPermutationMap().isMinorIdentity() &&
         !transfer.getVectorType().isScalable();
}

static bool readsPastWriteThatMayOverlap(Operation *op) {
  auto read = cast<TransferReadOp>(op);
  auto write = read.getBase().getDefiningOp<TransferWriteOp>();
  if (write && isInMask(op))
    return true;
  constexpr unsigned maxChain = 256;
  bool isPlain = true;
  for (unsigned i = 0; write && i != maxChain; ++i) {
    if (checkSameValueRAW(write, read))
      return !isPlain;
    isPlain &= hasPlainExtent(write) && hasPlainExtent(read);
    write = write.getBase().getDefiningOp<TransferWriteOp>();
  }
  return write != nullptr;
}

static bool cannotBroadcastWrite(Operation *op) {
  auto read = cast<TransferReadOp>(op);
  auto write = read.getBase().getDefiningOp<TransferWriteOp>();
  return write &&
         (isInMask(op) || touchesScalable(op) || touchesScalable(write) ||
          getElementTypeOrSelf(read.getBase()) !=
              read.getVectorType().getElementType() ||
          getElementTypeOrSelf(read.getBase()) !=
              write.getVectorType().getElementType());
}

static bool copiesUnderMask(Operation *op) {
  auto write = cast<TransferWriteOp>(op);
  auto read = write.getValueToStore().getDefiningOp<TransferReadOp>();
  return read && op->getNumResults() != 0 &&
         (read.getMask() || write.getMask() || isInMask(op) ||
          touchesScalable(op));
}

static bool insertsWriteOfOtherRank(Operation *op) {
  auto slice = op->getOperand(0).getDefiningOp<tensor::ExtractSliceOp>();
  return slice && slice.getSourceType().getRank() != slice.getType().getRank();
}

static bool hasNoUnitStride(Operation *op) {
  auto base = dyn_cast<MemRefType>(op->getOperand(0).getType());
  auto vector = cast<VectorType>(op->getOperands().back().getType());
  return base &&
         (base.getRank() < vector.getRank() || !base.isLastDimUnitStride());
}

static bool isNoContiguousAccess(Operation *op) {
  auto offsets =
      cast<VectorType>(op->getOperand(op->getNumOperands() - 3).getType());
  Type element = offsets.getElementType();
  return isInMask(op) || hasNoUnitStride(op) ||
         (element.isInteger() && !llvm::isIntN(element.getIntOrFloatBitWidth(),
                                               offsets.getNumElements() - 1));
}

static std::vector<Correction> makeRows() {
  return {
      correct<copiesUnderMask>(
          "write-masked-whole-copy", {{"vector.transfer_write"}},
          "takes a masked read and write for a copy of the whole tensor",
          "the write of a read to a tensor, if either is masked or scalable",
          192966),
      correct<isInMask>("write-in-mask-kills-earlier-write",
                        {{"vector.transfer_write", "FoldWaw"}},
                        "drops a write that a masked one covers only in part",
                        "a write in a `vector.mask`"),
      correct<isInMask>("masked-write-to-cast",
                        {{"vector.transfer_write", "FoldTensorCastProducerOp"}},
                        "puts a cast into a `vector.mask`, which is invalid",
                        "a write in a `vector.mask`"),
      correct<readsPastWriteThatMayOverlap>(
          "read-past-permuted-write", {{"vector.transfer_read"}},
          "forwards a vector past a write that overlaps it, or to a masked "
          "read",
          "a read in a `vector.mask`, and one that looks past a permuted or "
          "scalable write"),
      correct<cannotBroadcastWrite>(
          "read-in-mask-to-broadcast",
          {{"vector.transfer_read", "TransferReadAfterWriteToBroadcast"}},
          "broadcasts a written vector that is not what is read",
          "a masked or scalable read, and one whose elements are not the "
          "tensor's"),
      correct<mayBeWronglyMarked>(
          "in-bounds-negative-start",
          onEach({"vector.transfer_read", "vector.transfer_write"}),
          "marks a transfer as in bounds that is not",
          "an unmarked dimension that is scalable, or starts at a negative or "
          "huge constant",
          223258),
      correct<insertsWriteOfOtherRank>(
          "swap-slice-of-write-rank-reducing",
          {{"tensor.insert_slice", "SwapExtractSliceOfTransferWrite"}},
          "writes to a slice with the indices of the whole",
          "a slice that drops dimensions"),
      dryRun<isFedBy<memref::CastOp>>(
          "load-store-cast-hides-stride",
          onEach({"vector.load", "vector.store"}),
          "looks through the cast that states the unit stride"),
      correct<hasNoUnitStride>(
          "maskedload-all-true-strided",
          {{"vector.maskedload", "MaskedLoadFolder"},
           {"vector.maskedstore", "MaskedStoreFolder"},
           {"vector.expandload", "ExpandLoadFolder"},
           {"vector.compressstore", "CompressStoreFolder"}},
          "makes a plain access that is invalid on such a memref",
          "a memref with too few dimensions, or whose last stride may not be 1",
          210952),
      correct<isNoContiguousAccess>(
          "gather-scatter-narrow-indices",
          {{"vector.gather", "FoldContiguousGather"},
           {"vector.scatter", "FoldContiguousScatter"}},
          "takes offsets that wrap to be in a row, and puts an op in a "
          "`vector.mask` that cannot be there",
          "such an op, and one on a memref whose last stride may not be 1"),
  };
}

Table correctTransfer() { return makeCorrections("vector", makeRows()); }

} // namespace mlir::ext::detail
