//===- MemRefFacts.cpp - Strided metadata ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/MemRef/MemRefFacts.h"

#include "mlir_ext/Range/RangeFacts.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext {
using namespace memref;

/// The offset of `memref`, or its stride along `dimension`, or null.
static OpFoldResult getLayoutEntry(TypedValue<MemRefType> memref,
                                   std::optional<unsigned> dimension) {
  auto [strides, offset] = memref.getType().getStridesAndOffset();
  if (int64_t stated = dimension ? strides[*dimension] : offset;
      !ShapedType::isDynamic(stated))
    return Builder(memref.getContext()).getIndexAttr(stated);
  auto cast = memref.getDefiningOp<ReinterpretCastOp>();
  // The strides of the identity layout follow from the sizes.
  if (!cast || memref.getType().getLayout().isIdentity())
    return {};
  return dimension ? cast.getMixedStrides()[*dimension]
                   : cast.getMixedOffsets().front();
}

static void describeMetadata(ExtractStridedMetadataOp op, Value value,
                             ValueFacts &facts) {
  TypedValue<MemRefType> source = op.getSource();
  auto rank = static_cast<unsigned>(source.getType().getRank());
  // The results are the base, the offset, the sizes and the strides.
  unsigned position = cast<OpResult>(value).getResultNumber();
  if (position >= 2 && position < 2 + rank)
    return facts.setValue(facts.getSize(source, position - 2));
  if (OpFoldResult entry = getLayoutEntry(
          source,
          position == 1 ? std::nullopt : std::optional(position - 2 - rank)))
    facts.setValue(facts.get(entry));
}

template <typename OpT>
static void keepSize(OpT op, Value, int64_t dimension, ValueFacts &facts) {
  facts.setValue(facts.getSize(op->getOperand(0), dimension));
}

void registerMemRefRangeFacts(DialectRegistry &registry) {
  addValueRangeSource<ExtractStridedMetadataOp>(registry, describeMetadata);
  addSizeRangeSource<ReinterpretCastOp>(
      registry,
      [](ReinterpretCastOp op, Value, int64_t dimension, ValueFacts &facts) {
        facts.setValue(facts.get(op.getMixedSizes()[dimension]));
      });
  addSizeRangeSource<ViewOp>(registry, [](ViewOp op, Value, int64_t dimension,
                                          ValueFacts &facts) {
    facts.setValue(
        facts.get(op.getSizes()[op.getType().getDynamicDimIndex(dimension)]));
  });
  addSizeRangeSource<AssumeAlignmentOp>(registry, keepSize<AssumeAlignmentOp>);
  addSizeRangeSource<MemorySpaceCastOp>(registry, keepSize<MemorySpaceCastOp>);
}

} // namespace mlir::ext
