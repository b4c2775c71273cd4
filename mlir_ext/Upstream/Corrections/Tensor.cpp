//===- Tensor.cpp - Corrections for tensor --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/Pads.h"
#include "mlir_ext/Upstream/Corrections/Slices.h"
#include "mlir_ext/Upstream/internal/Conditions.h"
#include "mlir_ext/Upstream/internal/SliceHooks.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::ext::detail {
using namespace tensor;

static RankedTensorType getSliceType(ExtractSliceOp op) { return op.getType(); }
template <typename Insertion>
static RankedTensorType getSliceType(Insertion op) {
  return op.getSourceType();
}

/// The sizes that the slice has once the constants among them are static.
template <typename SliceOp>
static SmallVector<int64_t> getFoldedShape(SliceOp op) {
  ArrayRef<int64_t> shape = getSliceType(op).getShape();
  SmallVector<int64_t> folded;
  for (auto [stated, known] :
       llvm::zip(op.getStaticSizes(), getKnownValues(op.getMixedSizes())))
    if (folded.size() != shape.size() && stated == shape[folded.size()])
      folded.push_back(known);
  return folded;
}

/// Upstream drops the first sizes of 1, whichever the op had dropped.
template <typename SliceOp>
static bool dropsOtherUnits(SliceOp op) {
  size_t rank = getSliceType(op).getRank();
  if (rank == op.getStaticSizes().size())
    return false;
  SmallVector<int64_t> sizes = getKnownValues(op.getMixedSizes());
  while (sizes.size() != rank)
    sizes.erase(llvm::find(sizes, 1));
  return sizes != getFoldedShape(op);
}

static bool dropsOtherUnitDimensions(Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp>(
          [](auto slice) { return dropsOtherUnits(slice); });
}

static bool readsInBody(Operation *op) {
  auto source = op->getOperand(0).getDefiningOp<GenerateOp>();
  return source && !isMemoryEffectFree(source);
}

static bool holdsNoNumbers(Operation *op) {
  return hasUnusualConstant(op) ||
         isa<ShapedType>(
             cast<ShapedType>(op->getResult(0).getType()).getElementType());
}

static bool hasStaticSizeForDynamicDimension(Operation *op) {
  auto expansion = cast<ExpandShapeOp>(op);
  return hasNegativeIndex(op) || !llvm::equal(expansion.getStaticOutputShape(),
                                              expansion.getType().getShape());
}

/// The verifier lets a tensor without dimensions expand to any shape.
static bool collapsesOddlyToScalar(Operation *op) {
  auto collapse = cast<CollapseShapeOp>(op);
  return collapse.getType().getRank() == 0 &&
         llvm::any_of(collapse.getSrcType().getShape(), [](int64_t size) {
           return size != 1 && !ShapedType::isDynamic(size);
         });
}

static bool collapsesHugeSource(Operation *op) {
  auto source = op->getOperand(0).getDefiningOp<CastOp>();
  auto type = source ? dyn_cast<RankedTensorType>(source.getSource().getType())
                     : nullptr;
  int64_t product = 1;
  return type && llvm::any_of(type.getShape(), [&](int64_t size) {
           return size > 0 && llvm::MulOverflow(product, size, product);
         });
}

static bool expandsScalarOddly(Operation *op) {
  auto expansion = cast<ExpandShapeOp>(op);
  return expansion.getSrcType().getRank() == 0 &&
         llvm::any_of(expansion.getType().getShape(),
                      [](int64_t size) { return size != 1; });
}

static bool mayNotReachItsCast(Operation *op) {
  return op->hasOneUse() && isa<CastOp>(*op->user_begin()) &&
         mayNotReach(op, *op->user_begin());
}

static bool padsNothingToOtherType(Operation *op) {
  auto pad = cast<PadOp>(op);
  return pad.getSourceType() != pad.getResultType() && pad.hasZeroLowPad() &&
         pad.hasZeroHighPad();
}

static bool padsSliceOfPadByPoison(Operation *op) {
  auto slice = op->getOperand(0).getDefiningOp<ExtractSliceOp>();
  auto inner = slice ? slice.getSource().getDefiningOp<PadOp>() : nullptr;
  return inner && (hasUnstorableIndex(inner) || hasUnstorableIndex(op));
}

/// A dry run on every cast of a slice would be slow, and most are plainly fine.
static bool mayExposeSource(Operation *op) {
  auto slice = op->getOperand(0).getDefiningOp<ExtractSliceOp>();
  auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  if (!slice || !type || !isa<CastOp>(op))
    return isFedBy<BitcastOp, ExtractSliceOp, ReshapeOp>(op);
  RankedTensorType source = slice.getSourceType();
  return source.getRank() != type.getRank() || source.getEncoding() ||
         type.getEncoding() || slice.getType().getEncoding() ||
         !llvm::all_of(
             llvm::zip_equal(slice.getStaticOffsets(), type.getShape(),
                             slice.getStaticStrides(), source.getShape()),
             [](auto axis) {
               auto [offset, size, stride, available] = axis;
               return ShapedType::isDynamic(offset) ||
                      ShapedType::isDynamic(size) ||
                      ShapedType::isDynamic(available) ||
                      (stride == 1 && offset >= 0 && size > 0 &&
                       size <= available - offset);
             });
}

static bool hasConstantPadding(Operation *op) {
  return hasConstant(op, [](Attribute, Type type) { return type.isIndex(); });
}

namespace {
/// Makes the constants of a slice static, where upstream would then drop the
/// wrong dimensions.
///
///   extract_slice %t[0, 0, 0] [%c1, 4, 1] ... to tensor<?x4xf32>
///   ->  cast (extract_slice %t[0, 0, 0] [1, 4, 1] ... to tensor<1x4xf32>)
template <typename SliceOp>
struct FoldConstantsOfReducedSlice : OpRewritePattern<SliceOp> {
  explicit FoldConstantsOfReducedSlice(MLIRContext *context)
      : OpRewritePattern<SliceOp>(context) {
    addPrecondition(*this, Precondition::constantOperand());
  }

  LogicalResult matchAndRewrite(SliceOp op,
                                PatternRewriter &rewriter) const override {
    if (!dropsOtherUnits(op) || hasUnstorableIndex(op))
      return rewriter.notifyMatchFailure(op, "it is left to upstream");
    SmallVector<OpFoldResult> offsets = op.getMixedOffsets();
    SmallVector<OpFoldResult> sizes = op.getMixedSizes();
    SmallVector<OpFoldResult> strides = op.getMixedStrides();
    bool foldsOffset = succeeded(foldDynamicOffsetSizeList(offsets));
    bool foldsSize = succeeded(foldDynamicOffsetSizeList(sizes));
    bool foldsStride = succeeded(foldDynamicStrideList(strides));
    constexpr bool extracts = std::is_same_v<SliceOp, ExtractSliceOp>;
    Value whole = op->getOperand(extracts ? 0 : 1);
    if ((!foldsOffset && !foldsSize && !foldsStride) || hasNegativeIndex(op) ||
        !verifyInBoundsSlice(cast<ShapedType>(whole.getType()).getShape(),
                             offsets, sizes, strides)
             .isValid)
      return rewriter.notifyMatchFailure(
          op, "it has no constant that may be static");

    RankedTensorType type = getSliceType(op).clone(getFoldedShape(op));
    if constexpr (extracts) {
      Value slice = ExtractSliceOp::create(rewriter, op.getLoc(), type, whole,
                                           offsets, sizes, strides);
      rewriter.replaceOpWithNewOp<CastOp>(op, op.getType(), slice);
    } else {
      if (std::is_same_v<SliceOp, ParallelInsertSliceOp>)
        rewriter.setInsertionPoint(op->getParentOp());
      Value slice = CastOp::create(rewriter, op.getLoc(), type, op.getSource());
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<SliceOp>(op, slice, whole, offsets, sizes,
                                           strides);
    }
    return success();
  }
};
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  patterns.add<FoldConstantsOfReducedSlice<ExtractSliceOp>,
               FoldConstantsOfReducedSlice<InsertSliceOp>,
               FoldConstantsOfReducedSlice<ParallelInsertSliceOp>>(
      patterns.getContext());
}

static std::vector<Correction> makeRows() {
  const std::vector<Hook> constantFolders = getSliceConstantFolders();
  const Hook staticExpansion{"tensor.expand_shape",
                             "ConvertToStaticExpandShape"};
  return {
      correct<dropsOtherUnitDimensions>(
          "extract-slice-constant-offset-transposed", constantFolders,
          "drops another dimension of size 1 than the slice did",
          "such a slice. Our own pattern makes its constants static", 217361),
      correct<hasUnstorableIndex>("slice-stride-int-min", constantFolders,
                                  "misreads poison, and stores the least index "
                                  "where it means \"dynamic\"",
                                  "a slice with either as an operand", 223609),
      correct<always>(
          "insert-slice-source-cast-when-out-of-bounds",
          onInsertions("InsertSliceOpSourceCastInserter"),
          "leaves invalid IR, and counts on another pattern to mend it",
          "every op, since that pattern makes the same cast"),
      correct<readsInBody>("extract-of-generate-moves-load",
                           {{"tensor.extract", "ExtractFromTensorGenerate"}},
                           "moves a load past a store",
                           "a `tensor.generate` that reads memory"),
      correct<holdsNoNumbers>("from-elements-vector",
                              {{"tensor.from_elements"}},
                              "misreads poison and vectors as numbers",
                              "an op with such elements", 178818),
      correct<hasForeignConstant>(
          "reshape-string-constant",
          {{"tensor.*"},
           {"tensor.expand_shape",
            "FoldReshapeWithConstant<mlir::tensor::ExpandShapeOp>"},
           {"tensor.collapse_shape",
            "FoldReshapeWithConstant<mlir::tensor::CollapseShapeOp>"}},
          "crashes on a constant of strings",
          "an op with a constant that is no number of the operand's type"),
      correct<hidesSizeBehindZero>(
          "expand-of-collapse-zero-size",
          {{"tensor.collapse_shape"},
           {"tensor.expand_shape"},
           {"tensor.expand_shape",
            "mlir::ComposeExpandOfCollapseOp<mlir::tensor::ExpandShapeOp, "
            "mlir::tensor::CollapseShapeOp>",
            {"mlir::ComposeExpandOfCollapseOp<mlir::tensor::ExpandShapeOp, "
             "mlir::tensor::CollapseShapeOp, mlir::tensor::CastOp>"}}},
          "infers a dynamic size from a number of elements that is 0",
          "a result with a size of 0 and a dynamic one"),
      correct<hasStaticSizeForDynamicDimension>(
          "expand-of-cast-static-size-for-dynamic-dim", {staticExpansion},
          "reads operands that are not there, or makes a size negative",
          "an op whose static sizes are not those of its type, or that has a "
          "negative one"),
      correct<collapsesHugeSource>(
          "collapse-of-huge-cast",
          {{"tensor.collapse_shape", "FoldCollapseOfCastOp"}},
          "overflows as it multiplies sizes",
          "the cast of a tensor with 2^63 elements or more"),
      correct<collapsesOddlyToScalar>(
          "empty-constant-collapses-to-scalar",
          {{"tensor.collapse_shape"},
           {"tensor.collapse_shape",
            "FoldReshapeWithConstant<mlir::tensor::CollapseShapeOp>"},
           {"tensor.collapse_shape",
            "FoldReshapeWithSplat<mlir::tensor::CollapseShapeOp>"},
           {"tensor.collapse_shape",
            "FoldReshapeWithFromElements<mlir::tensor::CollapseShapeOp>"}},
          "makes a constant of one element from one of none, and crashes",
          "the collapse of a static size other than 1 to a tensor without "
          "dimensions"),
      correct<expandsScalarOddly>(
          "scalar-expands-to-dynamic-shape",
          {{"tensor.expand_shape"},
           {"tensor.expand_shape",
            "FoldReshapeWithConstant<mlir::tensor::ExpandShapeOp>"},
           {"tensor.expand_shape",
            "FoldReshapeWithFromElements<mlir::tensor::ExpandShapeOp>"},
           {"tensor.expand_shape",
            "FoldReshapeWithSplat<mlir::tensor::ExpandShapeOp>"}},
          "makes a constant of dynamic shape",
          "the expansion of a tensor without dimensions to anything but static "
          "sizes of 1"),
      correct<hasUnstorableIndex>(
          "pad-by-poison", {{"tensor.pad", "FoldStaticPadding"}},
          "misreads poison, and stores the least index where it means "
          "\"dynamic\"",
          "a pad with either as an operand"),
      correct<padsSliceOfPadByPoison>(
          "pad-of-sliced-pad-by-poison",
          {{"tensor.pad", "FoldOrthogonalPaddings"}},
          "misreads poison, and stores the least index where it means "
          "\"dynamic\"",
          "two pads with a slice between them, of which one has either as an "
          "operand"),
      correct<mayAddUpToNoIndex>(
          "pads-add-up-to-no-index",
          {{"tensor.pad", "FoldConsecutiveConstantPadding"}},
          "takes the sum of two paddings for a number when it is poison or has "
          "overflowed, and crashes",
          "two pads of which one has an index that may fold to poison, or to "
          "2^56 or more"),
      correct<mayNotReachItsCast>(
          "pad-takes-guarded-cast", {{"tensor.pad", "FoldTargetTensorCast"}},
          "gives a pad the shape of a cast that may not run",
          "a cast in another block, or after a call or an assertion"),
      dryRun<hasConstantPadding>(
          "pad-constant-contradicts-result",
          {{"tensor.pad", "FoldStaticPadding"}},
          "makes paddings static that contradict the result"),
      dryRun<padsNothingToOtherType>(
          "pad-zero-contradicts-result",
          {{"tensor.pad", "FoldStaticZeroPadding"}},
          "casts to a shape that contradicts the source"),
      dryRun<isFedBy<PadOp, ExtractSliceOp>>(
          "pad-of-pad-contradicts-result",
          {{"tensor.pad", "FoldConsecutiveConstantPadding"},
           {"tensor.pad", "FoldOrthogonalPaddings"}},
          "merges two pads whose shapes contradict each other"),
      dryRun<isFedBy<CastOp>>(
          "tensor-cast-contradicts-its-user",
          {{"tensor.pad", "FoldSourceTensorCast"},
           {"tensor.dim", "DimOfCastOp"},
           staticExpansion},
          "looks through a cast to a shape that the op cannot have"),
      dryRun<mayExposeSource>(
          "bitcast-chain-contradicts",
          {{"tensor.bitcast", "ChainedTensorBitcast"},
           {"tensor.cast", "TensorCastExtractSlice"},
           {"tensor.reshape"}},
          "merges two ops whose shapes contradict each other"),
  };
}

Table correctTensor() {
  return makeCorrections("tensor", makeRows(), addPatterns);
}

} // namespace mlir::ext::detail
