//===- MemRef.cpp - Corrections for memref --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/Slices.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext::detail {
using namespace memref;

/// Whether the view keeps some sizes of 1, and drops others.
static bool keepsSomeUnits(SubViewOp view) {
  int64_t numDropped =
      view.getSourceType().getRank() - view.getType().getRank();
  return numDropped != 0 &&
         llvm::count(getKnownValues(view.getMixedSizes()), 1) > numDropped;
}

/// Upstream tells the dropped dimensions by their strides. That fails if there
/// are steps, and it matters unless the sizes of 1 are neighbours.
static bool hasUnclearDroppedDimensions(Operation *op) {
  auto view = dyn_cast<SubViewOp>(op);
  if (!view)
    view = op->getOperand(0).getDefiningOp<SubViewOp>();
  if (!view || !keepsSomeUnits(view))
    return false;
  auto isUnit = [](int64_t size) { return size == 1; };
  SmallVector<int64_t> sizes = getKnownValues(view.getMixedSizes());
  return !areAllConstantIntValue(view.getMixedStrides(), 1) ||
         llvm::any_of(ArrayRef(sizes).drop_until(isUnit).drop_while(isUnit),
                      isUnit);
}

static bool isViewThatKeepsSomeUnits(Operation *op) {
  return keepsSomeUnits(cast<SubViewOp>(op));
}

static bool hasStaticStepOfZero(Operation *op) {
  return llvm::is_contained(cast<SubViewOp>(op).getStaticStrides(), 0);
}

static bool movesUnderSymbolicLayout(Operation *op) {
  auto view = cast<SubViewOp>(op);
  return view.getType() == view.getSourceType() &&
         !(areAllConstantIntValue(view.getMixedOffsets(), 0) &&
           areAllConstantIntValue(view.getMixedStrides(), 1));
}

static bool setsDynamicLayoutOfSameType(Operation *op) {
  auto cast = llvm::cast<ReinterpretCastOp>(op);
  if (cast.getType() != cast.getSource().getType())
    return false;
  auto [strides, offset] = cast.getType().getStridesAndOffset();
  return ShapedType::isDynamic(offset) ||
         llvm::any_of(strides, ShapedType::isDynamic);
}

static bool hasNegativeOrUnstorableIndex(Operation *op) {
  return hasNegativeIndex(op) || hasUnstorableIndex(op);
}

static bool collapsesCastWithGaps(Operation *op) {
  auto collapse = cast<CollapseShapeOp>(op);
  auto source = collapse.getSrc().getDefiningOp<CastOp>();
  auto type =
      source ? dyn_cast<MemRefType>(source.getSource().getType()) : nullptr;
  return type && !CollapseShapeOp::isGuaranteedCollapsible(
                     type, collapse.getReassociationIndices());
}

static bool holdsAllocaThatMustStay(Operation *op) {
  bool mustStay = false;
  forEachOp(op->getRegions(), [&](Operation *inner) {
    auto buffer = dyn_cast<AllocaOp>(inner);
    mustStay |=
        buffer &&
        (buffer->getParentWithTrait<OpTrait::AutomaticAllocationScope>() !=
             op ||
         !buffer.getType().hasStaticShape());
  });
  return mustStay;
}

static bool mayLoadPastShape(Operation *op) {
  auto dim = cast<DimOp>(op);
  auto reshape = dim.getSource().getDefiningOp<ReshapeOp>();
  if (!reshape)
    return false;
  int64_t index = dim.getConstantIndex().value_or(-1);
  return (index < 0 || index >= reshape.getShape().getType().getDimSize(0)) &&
         mayNotReach(reshape, op);
}

static std::vector<Correction> makeRows() {
  const Hook viewConstants{
      "memref.subview",
      "mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::memref::"
      "SubViewOp, SubViewReturnTypeCanonicalizer, SubViewCanonicalizer>"};
  const Hook viewOfCast{"memref.subview", "SubViewOpMemRefCastFolder"};
  const Hook expansionOfCast{"memref.expand_shape",
                             "ExpandShapeOpMemRefCastFolder"};
  return {
      correct<hasUnclearDroppedDimensions>(
          "dim-of-subview-wrong-unit-dim",
          {{"memref.dim"}, viewConstants, viewOfCast},
          "mistakes which dimensions a subview drops, or crashes",
          "a subview that keeps a size of 1 and drops another, if those are "
          "apart or it has steps",
          184334),
      dryRun<isViewThatKeepsSomeUnits>(
          "subview-constant-one-confuses-verifier", {viewConstants},
          "makes a size of 1 static, which the verifier then takes for the "
          "dropped one"),
      correct<hasUnstorableIndex>("subview-stride-int-min", {viewConstants},
                                  "misreads poison, and stores the least index "
                                  "where it means \"dynamic\"",
                                  "a subview with either as an operand",
                                  223609),
      correct<hasStaticStepOfZero>("subview-of-cast-step-zero", {viewOfCast},
                                   "crashes, as it infers no type",
                                   "a subview with a step of 0"),
      correct<movesUnderSymbolicLayout>(
          "subview-reversal-folded-away", {{"memref.subview"}},
          "drops a subview because its type is that of its source",
          "one that has offsets or steps"),
      correct<setsDynamicLayoutOfSameType>(
          "reinterpret-cast-dynamic-offset-folded-away",
          {{"memref.reinterpret_cast"}},
          "drops a cast that sets a dynamic offset or stride",
          "a cast to its source's type, if that has a dynamic layout"),
      correct<hasNegativeOrUnstorableIndex>(
          "view-negative-size",
          {{"memref.reinterpret_cast", "ReinterpretCastOpConstantFolder"},
           {"memref.view", "ViewOpShapeFolder"},
           expansionOfCast},
          "makes a negative size or offset static",
          "an op with a negative constant, or with poison", 188407),
      correct<hidesSizeBehindZero>(
          "memref-expand-of-collapse-zero-size",
          {{"memref.collapse_shape"},
           {"memref.expand_shape"},
           {"memref.expand_shape",
            "mlir::ComposeExpandOfCollapseOp<mlir::memref::ExpandShapeOp, "
            "mlir::memref::CollapseShapeOp>",
            {"mlir::ComposeExpandOfCollapseOp<mlir::memref::ExpandShapeOp, "
             "mlir::memref::CollapseShapeOp, mlir::memref::CastOp>"}}},
          "infers a dynamic size from a number of elements that is 0",
          "a result with a size of 0 and a dynamic one"),
      correct<collapsesCastWithGaps>(
          "collapse-of-cast-not-contiguous",
          {{"memref.collapse_shape", "CollapseShapeOpMemRefCastFolder"}},
          "crashes on the source of a cast that has gaps",
          "a source that is not known to have none"),
      dryRun<isFedBy<CastOp>>(
          "collapse-of-cast-zero-size",
          {{"memref.collapse_shape", "CollapseShapeOpMemRefCastFolder"}},
          "gives a static size of 0 to a group that has a dynamic dimension"),
      dryRun<isFedBy<CastOp>>("memref-cast-contradicts-its-user",
                              {{"memref.cast"},
                               {"memref.copy"},
                               {"memref.copy", Hook::kAll},
                               expansionOfCast,
                               viewOfCast,
                               {"memref.view", "ViewOpMemrefCastFolder"}},
                              "looks through a cast to a shape or a layout "
                              "that the op cannot have"),
      correct<holdsAllocaThatMustStay>(
          "alloca-hoisted-past-guard",
          {{"memref.alloca_scope", "AllocaScopeHoister"}},
          "hoists a buffer past the check of its size, or out of a parallel "
          "loop",
          "a scope with a buffer of dynamic size, or one in an inner scope"),
      correct<mayLoadPastShape>(
          "dim-of-reshape-load-hoisted", {{"memref.dim", "DimOfMemRefReshape"}},
          "hoists a load past the check of its index",
          "a dimension that may be out of range, and may not be reached"),
      correct<always>(
          "realloc-dead-leaks-source",
          {{"memref.realloc", "SimplifyDeadAlloc<mlir::memref::ReallocOp>"}},
          "erases a `realloc`, so that its source is never freed", "every op"),
  };
}

Table correctMemRef() { return makeCorrections("memref", makeRows()); }

} // namespace mlir::ext::detail
