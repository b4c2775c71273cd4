//===- Vector.cpp - Ops on vector values ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/IndexWidth.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/Vectors.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {
using namespace vector;

/// Upstream follows these chains to their ends, and we give up here.
static constexpr unsigned kMaxChain = 256;

template <typename OpT>
static OpT getSource(Operation *op) {
  return op->getOperand(0).getDefiningOp<OpT>();
}

static bool hasScalableUnit(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && llvm::is_contained(
                       llvm::zip(vector.getShape(), vector.getScalableDims()),
                       std::tuple(1, true));
}

static bool followsScalableUnitBroadcast(Operation *op) {
  auto source = getSource<BroadcastOp>(op);
  return source && isa<VectorType>(source.getSourceType()) &&
         hasScalableUnit(source.getType());
}

static bool followsScalableShapeCast(Operation *op) {
  auto source = getSource<ShapeCastOp>(op);
  return source && touchesScalable(source);
}

static bool missesLanesOfReduction(Operation *op) {
  auto reduction = cast<ReductionOp>(op);
  return touchesScalable(op) || (isInMask(op) && !reduction.getAcc());
}

static bool reducesScalableOrNoDimension(Operation *op) {
  auto reduction = cast<MultiDimReductionOp>(op);
  return reduction.getReductionDims().empty() ||
         llvm::any_of(reduction.getReductionDims(), [&](int64_t dimension) {
           return reduction.getSourceVectorType().getScalableDims()[dimension];
         });
}

static bool reducesNoDimension(Operation *op) {
  return cast<MultiDimReductionOp>(op).getReductionDims().empty();
}

/// Whether `arith` has no op for the reduction's kind on its element type.
static bool hasNoArithOp(Operation *op) {
  Type element = getElementTypeOrSelf(op->getResult(0));
  CombiningKind kind = findAttr<CombiningKindAttr>(op, "kind").getValue();
  return !element.isSignlessIntOrIndexOrFloat() ||
         (kind != CombiningKind::ADD && kind != CombiningKind::MUL &&
          stringifyEnum(kind).ends_with("f") != isa<FloatType>(element));
}

static bool addsToOddContraction(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    auto contraction = operand.getDefiningOp<ContractionOp>();
    return contraction && (contraction.getKind() != CombiningKind::ADD ||
                           contraction.getAcc() == contraction.getLhs() ||
                           contraction.getAcc() == contraction.getRhs());
  });
}

/// MLIR 22 takes `vector<1xT>` for `T` in an extraction, and the reverse.
static bool hasOddResult(ExtractOp op) {
  return isa<VectorType>(op.getType()) ==
         (op.getNumIndices() == op.getSourceVectorType().getRank());
}

static bool extractsOddly(Operation *op) {
  auto extraction = cast<ExtractOp>(op);
  for (unsigned i = 0; extraction && i != kMaxChain;
       ++i, extraction = getSource<ExtractOp>(extraction))
    if (hasOddResult(extraction))
      return true;
  return extraction != nullptr;
}

static bool extractsFromRankZero(Operation *op) {
  Operation *source = op->getOperand(0).getDefiningOp();
  return isa_and_present<ShuffleOp, TransposeOp>(source) &&
         cast<VectorType>(source->getOperand(0).getType()).getRank() == 0;
}

static bool indexesScalableDimension(Operation *op) {
  auto indexes = [](auto access, VectorType whole) {
    return llvm::is_contained(
        whole.getScalableDims().take_front(access.getStaticPosition().size()),
        true);
  };
  if (auto insertion = dyn_cast<InsertOp>(op))
    return indexes(insertion, insertion.getDestVectorType());
  return indexes(cast<ExtractOp>(op),
                 cast<ExtractOp>(op).getSourceVectorType());
}

static bool insertsOtherShape(Operation *op) {
  auto part = dyn_cast<VectorType>(op->getOperand(0).getType());
  return part &&
         part.getShape() !=
             cast<InsertOp>(op).getDestVectorType().getShape().take_back(
                 part.getRank());
}

static bool insertsUnusualIntoConstant(Operation *op) {
  return hasUnusualConstant(op) &&
         matchPattern(op->getOperand(1), m_Constant()) &&
         matchPattern(op->getOperand(0), m_Constant());
}

static bool gathersFromUnknownLanes(Operation *op) {
  auto first = getSource<ExtractOp>(op);
  return first && (first.hasDynamicPosition() || touchesScalable(first));
}

static SmallVector<int64_t> getIntegers(ArrayAttr list) {
  return llvm::map_to_vector(list.getAsRange<IntegerAttr>(),
                             [](IntegerAttr one) { return one.getInt(); });
}

/// Whether the last insertion that the slice meets does not hold all of it.
static bool straddlesInsertion(Operation *op) {
  auto slice = cast<ExtractStridedSliceOp>(op);
  ArrayRef<int64_t> sizes = slice.getType().getShape();
  SmallVector<int64_t> starts = getIntegers(slice.getOffsets());
  starts.resize(sizes.size(), 0);
  auto insertion = getSource<InsertStridedSliceOp>(op);
  for (unsigned i = 0; insertion && i != kMaxChain; ++i) {
    ArrayRef<int64_t> extents = insertion.getSourceVectorType().getShape();
    if (extents.size() != sizes.size())
      return false;
    bool meets = true;
    bool holds = true;
    for (auto [start, size, first, extent] : llvm::zip(
             starts, sizes, getIntegers(insertion.getOffsets()), extents)) {
      meets &= start < first + extent && first < start + size;
      holds &= first <= start && start + size <= first + extent;
    }
    if (meets)
      return !holds;
    insertion = insertion.getDest().getDefiningOp<InsertStridedSliceOp>();
  }
  return insertion != nullptr;
}

static bool slicesStretchWithoutOffset(Operation *op) {
  auto slice = cast<ExtractStridedSliceOp>(op);
  auto source = getSource<BroadcastOp>(op);
  auto before = source ? dyn_cast<VectorType>(source.getSourceType()) : nullptr;
  return before && llvm::is_contained(
                       before.getShape().take_back(slice.getType().getRank() -
                                                   slice.getOffsets().size()),
                       1);
}

/// Upstream subtracts the offset from the bound, which wraps near the least
/// index.
static bool slicesMaskWithOpenBound(Operation *op) {
  auto mask = getSource<CreateMaskOp>(op);
  if (!mask)
    return false;
  for (auto [offset, bound] :
       llvm::zip(getIntegers(cast<ExtractStridedSliceOp>(op).getOffsets()),
                 mask.getOperands())) {
    auto clamp = bound.getDefiningOp<arith::MaxSIOp>();
    if (offset != 0 &&
        getConstantIntValue(clamp ? clamp.getRhs() : bound)
                .value_or(INT64_MIN) <
            llvm::minIntN(std::min(getIndexWidth(op), 64U)) + offset)
      return true;
  }
  return false;
}

/// Whether some dimension of the broadcast's source would end up at another
/// distance from the end.
static bool movesBroadcastLanes(Operation *op) {
  auto source = getSource<BroadcastOp>(op);
  auto lanes = source ? dyn_cast<VectorType>(source.getSourceType()) : nullptr;
  auto result = cast<VectorType>(op->getResult(0).getType());
  if (!lanes || lanes.getRank() > result.getRank())
    return false;
  auto measureTail = [](VectorType type, size_t count) {
    return std::pair(
        ShapedType::getNumElements(type.getShape().take_back(count)),
        llvm::count(type.getScalableDims().take_back(count), true));
  };
  for (auto [index, size, isScalable] :
       llvm::enumerate(lanes.getShape(), lanes.getScalableDims())) {
    size_t count = lanes.getRank() - 1 - index;
    if ((size != 1 || isScalable) &&
        measureTail(source.getType(), count) != measureTail(result, count))
      return true;
  }
  return false;
}

static bool castsIndices(Operation *op) {
  return getElementTypeOrSelf(op->getOperand(0)).isIndex() ||
         getElementTypeOrSelf(op->getResult(0)).isIndex();
}

static bool scalesByHugeFactor(Operation *op) {
  auto isHuge = [&](Attribute factor, Type) {
    auto number = dyn_cast<IntegerAttr>(factor);
    return !number || !number.getValue().isSignedIntN(
                          std::min(getIndexWidth(op), 64U) / 2);
  };
  return llvm::any_of(op->getOperands(), [&](Value bound) {
    auto product = bound.getDefiningOp<arith::MulIOp>();
    return product && hasConstant(product, isHuge);
  });
}

static bool isEmptyWithPassthru(Operation *op) {
  auto mask = cast<MaskOp>(op);
  return !mask.getMaskableOp() &&
         (mask.getPassthru() || op->getNumResults() == 0);
}

static bool selectsOtherShape(Operation *op) {
  auto mask = cast<MaskOp>(op);
  auto type = op->getNumResults() == 1
                  ? dyn_cast<VectorType>(op->getResultTypes()[0])
                  : nullptr;
  // The verifier does not compare what an empty mask yields with its results.
  return mask.getMaskBlock()->back().getOperandTypes() !=
             op->getResultTypes() ||
         (mask.getPassthru() &&
          (!type || type.clone(getElementTypeOrSelf(mask.getMask())) !=
                        mask.getMask().getType()));
}

namespace {
/// The maximum keeps the difference from wrapping.
///
///   extract_strided_slice (create_mask %n) {offsets = [2]}
///   ->  create_mask (max(%n, 2) - 2)
struct SliceMaskWithClampedBounds : OpRewritePattern<ExtractStridedSliceOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(ExtractStridedSliceOp op,
                                PatternRewriter &rewriter) const override {
    if (!slicesMaskWithOpenBound(op) || op.hasNonUnitStrides() ||
        touchesScalable(op))
      return rewriter.notifyMatchFailure(op, "it is no such slice of a mask");
    SmallVector<Value> bounds = getSource<CreateMaskOp>(op).getOperands();
    Location location = op.getLoc();
    for (auto [offset, bound] :
         llvm::zip(getIntegers(op.getOffsets()), bounds)) {
      if (offset == 0)
        continue;
      Value start =
          detail::create<arith::ConstantIndexOp>(rewriter, location, offset);
      bound = arith::SubIOp::create(
          rewriter, location,
          arith::MaxSIOp::create(rewriter, location, bound, start), start);
    }
    rewriter.replaceOpWithNewOp<CreateMaskOp>(op, op.getType(), bounds);
    return success();
  }
};

/// Takes the mask off a reduction that has one term for each result.
///
///   vector.mask %m { vector.multi_reduction %v, %acc }
///   ->  arith.select %m, (vector.multi_reduction %v, %acc), %acc
struct UnmaskUnitReduction : OpRewritePattern<MultiDimReductionOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(MultiDimReductionOp op,
                                PatternRewriter &rewriter) const override {
    auto mask = dyn_cast<MaskOp>(op->getParentOp());
    auto type = dyn_cast<VectorType>(op.getType());
    if (!mask || reducesScalableOrNoDimension(op) ||
        op.getSourceVectorType().getNumElements() !=
            (type ? type.getNumElements() : 1))
      return rewriter.notifyMatchFailure(op, "it is no such reduction");
    rewriter.setInsertionPoint(mask);
    Location location = op.getLoc();
    Value condition =
        type ? Value(ShapeCastOp::create(rewriter, location,
                                         type.clone(rewriter.getI1Type()),
                                         mask.getMask()))
             : ExtractOp::create(
                   rewriter, location, mask.getMask(),
                   SmallVector<int64_t>(op.getSourceVectorType().getRank(), 0));
    Value reduced = rewriter.clone(*op)->getResult(0);
    rewriter.replaceOpWithNewOp<arith::SelectOp>(mask, condition, reduced,
                                                 op.getAcc());
    return success();
  }
};
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  patterns.add<SliceMaskWithClampedBounds, UnmaskUnitReduction>(
      patterns.getContext());
}

static std::vector<Correction> makeRows() {
  const Hook extractFolder{"vector.extract"};
  const Hook extractOfMask{"vector.extract", "ExtractOpFromCreateMask"};
  const Hook oneLane{"vector.reduction", "ElideSingleElementReduction"};
  const Hook unitDimensions{"vector.multi_reduction",
                            "ElideUnitDimsInMultiDimReduction"};
  const Hook insertToBroadcast{"vector.insert", "InsertToBroadcast"};
  return {
      correct<movesBroadcastLanes>(
          "shape-cast-turns-copies-into-stretch",
          {{"vector.shape_cast", "ShapeCastBroadcastFolder"}},
          "merges a cast into a broadcast that then puts the lanes elsewhere",
          "a cast that changes how far apart those lanes are", 190614),
      dryRun<isFedBy<BroadcastOp>>(
          "shape-cast-of-scalable-stretch",
          {{"vector.shape_cast", "ShapeCastBroadcastFolder"}},
          "takes a broadcast from a fixed to a scalable dimension of 1 for a "
          "mere cast"),
      correct<straddlesInsertion>(
          "slice-skips-overlapping-insert", {{"vector.extract_strided_slice"}},
          "looks past an insertion that the slice overlaps",
          "a slice that lies partly in an insertion"),
      correct<slicesStretchWithoutOffset>(
          "slice-of-broadcast-short-offsets",
          {{"vector.extract_strided_slice", "StridedSliceBroadcast"}},
          "writes past the end of the offsets",
          "a slice that has no offset for a stretched dimension"),
      correct<slicesMaskWithOpenBound>(
          "slice-of-create-mask-wraps",
          {{"vector.extract_strided_slice", "StridedSliceCreateMaskFolder"}},
          "subtracts the offset from a bound, which may wrap",
          "a bound that may be that low. Our own pattern clamps it first"),
      correct<addsToOddContraction>(
          "contract-add-other-kind",
          {{"arith.addi", "CanonicalizeContractAdd<mlir::arith::AddIOp>"},
           {"arith.addf", "CanonicalizeContractAdd<mlir::arith::AddFOp>"}},
          "makes an addend the accumulator of a contraction that does not add, "
          "or its factor too",
          "such a contraction"),
      correct<missesLanesOfReduction>(
          "reduction-masked-without-acc", {oneLane},
          "takes a scalable vector to have one lane, and ignores a mask",
          "a scalable reduction, and a masked one without an accumulator"),
      correct<reducesScalableOrNoDimension>(
          "multi-reduction-scalable-unit", {unitDimensions},
          "takes a scalable dimension to have one lane",
          "the reduction of such a dimension, or of none"),
      correct<isInMask>(
          "masked-multi-reduction-drops-acc", {unitDimensions},
          "gives the source, and not the accumulator, where the mask is off",
          "a reduction in a `vector.mask`. Our own pattern selects the "
          "accumulator"),
      correct<reducesNoDimension>(
          "multi-reduction-no-dims", {{"vector.multi_reduction"}},
          "drops the accumulator if no dimension is reduced", "such an op",
          129415),
      correct<hasNoArithOp>(
          "reduction-signed-element", {oneLane, unitDimensions},
          "makes an `arith` op on a type that it does not take",
          "signed integers, and a kind that does not suit the type"),
      correct<hasNegativeIndex>(
          "extract-minus-one-shape-cast", {extractFolder, {"vector.insert"}},
          "indexes with the constant -1, which stands for poison",
          "an op with a negative constant as a position", 188404),
      correct<extractsOddly>(
          "extract-one-element-vector-of-insert",
          {extractFolder, extractOfMask, {"vector.extract", Hook::kNameless}},
          "confuses a vector of one lane with a scalar",
          "an extraction, or a chain of them, that gives one for the other",
          186383),
      correct<extractsFromRankZero>(
          "extract-of-0d-shuffle", {extractFolder},
          "crashes on a vector without dimensions",
          "an extraction from a shuffle or a transpose of one"),
      correct<followsScalableShapeCast>(
          "extract-of-scalable-shape-cast",
          {extractFolder,
           {"vector.extract", Hook::kNameless},
           {"vector.extract", "ExtractOpFromBroadcast"},
           {"vector.broadcast"}},
          "computes with the sizes of a scalable cast as if they were fixed",
          "the user of such a cast"),
      correct<followsScalableUnitBroadcast>(
          "transpose-of-broadcast-scalable-unit-valid",
          {extractFolder, {"vector.transpose", "FoldTransposeBroadcast"}},
          "takes `[1]` for a dimension that a broadcast stretches",
          "the user of a broadcast with such a dimension"),
      correct<indexesScalableDimension>(
          "insert-into-scalable-unit", {extractOfMask, insertToBroadcast},
          "takes a scalable dimension to have only its least size",
          "a position in such a dimension"),
      correct<insertsOtherShape>(
          "insert-shape-mismatch", {insertToBroadcast},
          "makes an invalid broadcast",
          "a vector whose shape is not the end of the destination's"),
      correct<touchesScalable>(
          "step-compare-scalable", {{"vector.step", "StepCompareFolder"}},
          "takes a scalable vector to have only its least size",
          "such a vector"),
      correct<gathersFromUnknownLanes>(
          "from-elements-dynamic-extracts",
          {{"vector.from_elements", "FromElementsToShapeCast"}},
          "takes dynamic positions to be equal, and scalable sizes to be fixed",
          "elements from such extractions"),
      correct<insertsUnusualIntoConstant>(
          "insert-sparse-into-constant",
          {{"vector.insert"},
           {"vector.insert_strided_slice", "InsertStridedSliceConstantFolder"}},
          "reads any constant as a dense one",
          "two constants of which one is poison or is not dense"),
      correct<castsIndices>("bitcast-index-splat", {{"vector.bitcast"}},
                            "asks for the width of `index`, and crashes",
                            "a cast from or to indices", 177835),
      correct<scalesByHugeFactor>("create-mask-vscale-product-wraps",
                                  {{"vector.create_mask", "CreateMaskFolder"}},
                                  "takes a product with `vscale` not to wrap",
                                  "a factor of over half the bits of an index"),
      correct<isEmptyWithPassthru>(
          "empty-mask-all-true", {{"vector.mask"}},
          "crashes on a mask that holds no op",
          "an empty mask with a pass-through value, or without results",
          183781),
      correct<selectsOtherShape>(
          "empty-mask-select-shape",
          {{"vector.mask", "CanonializeEmptyMaskOp"}},
          "makes a `select` whose condition has another shape",
          "an empty mask whose result has not its shape, or not the type that "
          "it yields",
          177833),
  };
}

Table correctVector() {
  return makeCorrections("vector", makeRows(), addPatterns);
}

} // namespace mlir::ext::detail
