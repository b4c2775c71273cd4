//===- Linalg.cpp - Corrections for linalg --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/DryRun.h"
#include "mlir_ext/Upstream/Corrections/Pads.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {
using namespace linalg;

static bool converts(Operation *op) {
  return getElementTypeOrSelf(op->getOperand(0)) !=
         getElementTypeOrSelf(op->getOperand(1));
}

static bool isNoWholeCopy(Operation *op) {
  auto generic = cast<GenericOp>(op);
  Block *body = generic.getBody();
  if (op->getNumResults() == 0 || !llvm::hasSingleElement(*body))
    return false;
  return !generic.getIndexingMapsArray().front().isPermutation() ||
         !llvm::all_of_zip(
             body->back().getOperands(), op->getResultTypes(),
             [&](Value yielded, Type type) {
               auto argument = dyn_cast<BlockArgument>(yielded);
               return argument && argument.getOwner() == body &&
                      tensor::CastOp::areCastCompatible(
                          op->getOperand(argument.getArgNumber()).getType(),
                          type);
             });
}

static bool insertsPadWithSteps(Operation *op) {
  if (!op->getOperand(0).getDefiningOp<tensor::PadOp>())
    return false;
  constexpr unsigned maxChain = 64;
  auto insertion = cast<tensor::InsertSliceOp>(op);
  for (unsigned i = 0; insertion && i != maxChain; ++i) {
    if (!insertion.hasUnitStride())
      return true;
    insertion = insertion.getDest().getDefiningOp<tensor::InsertSliceOp>();
  }
  return insertion != nullptr;
}

static bool changesType(Operation *op) {
  return op->getNumResults() != 0 &&
         op->getOperand(0).getType() != op->getResult(0).getType();
}

static bool mustStayAfterItsSource(Operation *op) {
  auto source = op->getOperand(0).getDefiningOp<LinalgOp>();
  return source && (!changesType(op) || mayNotReach(source, op));
}

static bool hasDynamicOperand(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isDynamic);
}

/// Whether the sizes that are known of the operands of `op`, through their
/// casts and through `castResult`, plainly fit its maps. That spares most ops a
/// dry run.
static bool haveFittingShapes(Operation *op, tensor::CastOp castResult = {}) {
  auto structured = dyn_cast<LinalgOp>(op);
  // These have rules of their own for which sizes are static.
  if (!structured || isa<MapOp, ReduceOp, TransposeOp, linalg::BroadcastOp>(op))
    return false;
  SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
  SmallVector<int64_t> loops(structured.getNumLoops(), ShapedType::kDynamic);
  SmallVector<std::pair<AffineExpr, int64_t>> sums;
  auto fits = [&](Type given, AffineMap map) {
    auto type = dyn_cast<ShapedType>(given);
    auto tensor = dyn_cast<RankedTensorType>(given);
    if (!type || !type.hasRank() || (tensor && tensor.getEncoding()))
      return !type;
    return map.getNumSymbols() == 0 &&
           llvm::all_of_zip(
               map.getResults(), type.getShape(),
               [&](AffineExpr expr, int64_t size) {
                 auto dim = dyn_cast<AffineDimExpr>(expr);
                 if (ShapedType::isDynamic(size))
                   return true;
                 if (!dim) {
                   sums.emplace_back(expr, size);
                   return true;
                 }
                 int64_t known = std::exchange(loops[dim.getPosition()], size);
                 return size > 0 && size < INT32_MAX &&
                        (ShapedType::isDynamic(known) || known == size);
               });
  };
  for (auto [operand, map] : llvm::zip(op->getOperands(), maps)) {
    Operation *producer = operand.getDefiningOp();
    if (!fits(operand.getType(), map) ||
        (isa_and_present<tensor::CastOp, memref::CastOp>(producer) &&
         !fits(producer->getOperand(0).getType(), map)))
      return false;
  }
  if (castResult &&
      !fits(castResult.getType(),
            maps[structured.getNumDpsInputs() +
                 cast<OpResult>(castResult.getSource()).getResultNumber()]))
    return false;
  // The verifier looks at a window only once all loops have a size.
  return llvm::any_of(loops, ShapedType::isDynamic) ||
         llvm::all_of(sums, [&](const auto &window) {
           AffineSum sum(window.first);
           Wide last = sum.constant;
           for (auto [term, scale] : sum.terms) {
             auto dim = dyn_cast<AffineDimExpr>(term);
             if (!dim || scale < 0 || isHuge(scale))
               return false;
             last += scale * (loops[dim.getPosition()] - 1);
           }
           return sum.constant >= 0 && sum.terms.size() > 1 &&
                  last < window.second;
         });
}

static bool hasDoubtfulCastOperand(Operation *op) {
  return isFedBy<tensor::CastOp, memref::CastOp>(op) && !haveFittingShapes(op);
}

static bool castsResultDoubtfully(Operation *op) {
  return isFedBy<LinalgOp>(op) &&
         !haveFittingShapes(op->getOperand(0).getDefiningOp(),
                            cast<tensor::CastOp>(op));
}

static bool hasSizeToInfer(Operation *op) {
  return isa<LinalgOp>(op) && op->getNumResults() != 0 &&
         hasDynamicOperand(op) && !haveFittingShapes(op);
}

static bool padsConstantWithVariable(Operation *op) {
  auto pack = cast<PackOp>(op);
  Attribute padding;
  return hasForeignConstant(op) ||
         (pack.getPaddingValue() &&
          matchPattern(pack.getSource(), m_Constant()) &&
          !(matchPattern(pack.getPaddingValue(), m_Constant(&padding)) &&
            isa<TypedAttr>(padding)));
}

/// The verifier divides by the number of tiles.
static bool mayHaveNoTiles(Operation *op) {
  return llvm::any_of(op->getOperands().take_front(2), [](Value operand) {
    auto cast = operand.getDefiningOp<tensor::CastOp>();
    auto type =
        llvm::cast<ShapedType>((cast ? cast.getSource() : operand).getType());
    return type.hasRank() && llvm::is_contained(type.getShape(), 0);
  });
}

static bool mayUnpackLessThanWasPacked(Operation *op) {
  auto unpack = cast<UnPackOp>(op);
  return unpack.getSource().getDefiningOp<PackOp>() &&
         llvm::any_of(
             llvm::zip(unpack.getInnerDimsPos(), unpack.getStaticInnerTiles()),
             [&](auto tiled) {
               return std::get<1>(tiled) != 1 &&
                      unpack.getDestType().isDynamicDim(std::get<0>(tiled));
             });
}

/// An unpack can drop only the padding of its last tiles.
static bool isSlicedWhereItHasNoTiles(Operation *op) {
  auto unpack = cast<UnPackOp>(op);
  auto slice = op->hasOneUse()
                   ? dyn_cast<tensor::ExtractSliceOp>(*op->user_begin())
                   : nullptr;
  auto whole = dyn_cast<RankedTensorType>(unpack.getDest().getType());
  if (!slice || slice.getType().getRank() != whole.getRank() ||
      !slice.hasZeroOffset())
    return false;
  for (auto [dimension, size] : llvm::enumerate(slice.getStaticSizes()))
    if (!llvm::is_contained(unpack.getInnerDimsPos(), dimension) &&
        (ShapedType::isDynamic(size) || size != whole.getDimSize(dimension)))
      return true;
  return slice.getType().getEncoding() != whole.getEncoding();
}

static bool transposesOneElement(Operation *op) {
  auto broadcast = op->getOperand(0).getDefiningOp<linalg::BroadcastOp>();
  return broadcast && broadcast.getInput().getType().getRank() == 0;
}

namespace {
///   linalg.transpose ins(linalg.broadcast ins(%one)) outs(%init)
///   ->  linalg.broadcast ins(%one) outs(%init)
struct BroadcastInPlaceOfTranspose : OpRewritePattern<TransposeOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(TransposeOp op,
                                PatternRewriter &rewriter) const override {
    if (!transposesOneElement(op) || !op.getInput().hasOneUse())
      return rewriter.notifyMatchFailure(op,
                                         "it has no such broadcast to itself");
    auto broadcast = op.getInput().getDefiningOp<linalg::BroadcastOp>();
    // Any order would do, and this is upstream's.
    SmallVector<int64_t> dimensions =
        applyPermutation(invertPermutationVector(op.getPermutation()),
                         broadcast.getDimensions());
    rewriter.replaceOpWithNewOp<linalg::BroadcastOp>(op, broadcast.getInput(),
                                                     op.getInit(), dimensions);
    return success();
  }
};
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  patterns.add<BroadcastInPlaceOfTranspose>(patterns.getContext());
}

static MutableOperandRange getTileSizes(Operation *op) {
  auto pack = dyn_cast<PackOp>(op);
  return pack ? pack.getInnerTilesMutable()
              : cast<UnPackOp>(op).getInnerTilesMutable();
}

/// The op was undefined, which it also is with a size that is poison.
///
///   linalg.pack ... inner_tiles = [%c0]  ->  inner_tiles = [%poison]
static LogicalResult poisonTileSizes(RewriterBase &rewriter, Operation *op) {
  Value poison =
      ub::PoisonOp::create(rewriter, op->getLoc(), rewriter.getIndexType());
  rewriter.modifyOpInPlace(op, [&] {
    for (OpOperand &tile : getTileSizes(op))
      tile.set(poison);
  });
  return success();
}

static std::vector<Correction> makeRows() {
  const Hook padIntoFill{"tensor.insert_slice", "FoldInsertPadIntoFill"};
  const Hook castOfResult{"tensor.cast", "FoldTensorCastConsumerOp"};
  const Hook castOfPacked{"linalg.pack", "mlir::linalg::FoldTensorCastPackOp"};
  const Hook onPack{"linalg.pack", Hook::kNameless};
  const Hook onUnPack{"linalg.unpack", Hook::kNameless};
  return {
      correct<converts>("copy-into-fill-loses-unsigned",
                        {{"linalg.copy", "FoldFillWithCopy"}},
                        "forgets how a copy converts its elements",
                        "a copy between different element types"),
      correct<isNoWholeCopy>(
          "generic-diagonal-copy-erased",
          {{"linalg.generic",
            "EraseIdentityLinalgOp<mlir::linalg::GenericOp>"}},
          "takes the copy of a diagonal for that of the whole, or fails after "
          "it has made an op",
          "an op whose map is no permutation, or that yields anything but an "
          "operand of the result's type"),
      correct<insertsPadWithSteps>("insert-pad-into-fill-with-stride",
                                   {padIntoFill}, "takes every stride to be 1",
                                   "a chain of insertions with any other"),
      dryRun<isFedBy<tensor::PadOp>>(
          "insert-pad-into-fill-empty-source", {padIntoFill},
          "inserts an empty tensor at an offset that the verifier rejects"),
      correct<mayAddUpToNoIndex>(
          "fill-and-pad-add-up-to-no-index",
          {{"tensor.pad", "FoldFillWithPad"}, padIntoFill},
          "takes a size or an offset for a number when it is poison or has "
          "overflowed",
          "a pad, or the insertion of one, with an index that may fold to "
          "poison, or to 2^56 or more"),
      dryRun<isFedBy<FillOp>>(
          "concat-of-fills-changes-type",
          {{"tensor.concat", "FoldConcatsOfFill"},
           {"tensor.pad", "FoldFillWithPad"}},
          "makes a fill of another type, or of a negative size"),
      correct<mustStayAfterItsSource>(
          "linalg-result-cast-hoisted-past-assert", {castOfResult},
          "hoists a cast past the check of its shape, or for ever if the cast "
          "changes nothing and folding is off",
          "a cast after a call or an assertion, or to the same type"),
      dryRun<castsResultDoubtfully>(
          "linalg-result-cast-contradicts", {castOfResult},
          "gives an op a result of a shape that it cannot have"),
      dryRun<hasDoubtfulCastOperand>(
          "linalg-tensor-cast-contradicts",
          {{"linalg.*"},
           {"linalg.*", "FoldTensorCastProducerOp"},
           castOfPacked,
           {"linalg.unpack", "mlir::linalg::FoldTensorCastUnPackOp"}},
          "looks through a cast to a shape that the op cannot have"),
      dryRun<hasSizeToInfer>("linalg-inferred-shape-contradicts",
                             {{"linalg.*", "InferStaticShapeOfOperands"}},
                             "infers sizes that contradict each other"),
      correct<padsConstantWithVariable>(
          "pack-of-splat-ignores-padding", {{"linalg.pack"}},
          "forgets a padding value that is not constant",
          "the pack of a constant with such a value"),
      correct<mayHaveNoTiles>(
          "pack-of-cast-empty", {castOfPacked, onPack},
          "makes an op on which the verifier divides by zero",
          "an op with a size of 0"),
      correct<mayUnpackLessThanWasPacked>(
          "unpack-of-pack-to-shorter", {onUnPack},
          "cancels a pack, though the unpack may give fewer elements",
          "such a pair with a tiled dimension of dynamic size"),
      correct<isSlicedWhereItHasNoTiles>(
          "unpack-slice-size-defined-later", {onUnPack},
          "takes in a slice of a dimension that has no tiles, which is invalid",
          "an op whose only user is such a slice, or changes the encoding",
          181840),
      correct<transposesOneElement>(
          "encoding-is-lost",
          {{"linalg.transpose", "SwapTransposeWithBroadcast"}},
          "makes a transpose without dimensions, on which the verifier crashes "
          "until it has folded",
          "the broadcast of one element, which our own pattern takes in"),
      repair<hasRejectedIndex, poisonTileSizes>(
          "tile-size-becomes-constant", {"linalg.pack", "linalg.unpack"},
          "makes a tile size a constant that the verifier rejects",
          "make it poison, as the op was undefined"),
  };
}

Table correctLinalg() {
  return makeCorrections("linalg", makeRows(), addPatterns);
}

} // namespace mlir::ext::detail
