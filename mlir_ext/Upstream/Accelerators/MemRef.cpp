//===- MemRef.cpp - Accelerators for memref -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext::detail {

static bool viewsProperPart(Operation *op) {
  auto view = cast<memref::SubViewOp>(op);
  return isProperPart(view, view.getType(), view.getSourceType());
}

/// Upstream makes an entry static if its operand is a constant, or if the type
/// states it.
static bool reinterpretsWithNothingToLearn(Operation *op) {
  auto view = cast<memref::ReinterpretCastOp>(op);
  if (op->getNumOperands() == 1)
    return true;
  auto layout = dyn_cast<StridedLayoutAttr>(view.getType().getLayout());
  return op->getNumOperands() == 2 && view.getOffsets().size() == 1 &&
         !getConstant(op->getOperand(1)) && layout &&
         ShapedType::isDynamic(layout.getOffset());
}

Table accelerateMemRef() {
  const Precondition ofCast = Precondition::operandFrom<memref::CastOp>();
  std::vector<Hook> castFolders =
      onEach({"memref.copy", "memref.dealloc", "memref.load", "memref.store"});
  castFolders.push_back({"memref.subview", "SubViewOpMemRefCastFolder"});
  std::vector<Prediction> predictions = {
      hasNoFolder({"memref.alloc", "memref.get_global"}),
      skipWithout(std::move(castFolders), {ofCast}, "would find no cast",
                  "an op on none"),
      skipWithout(
          {{"memref.subview",
            "mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::"
            "memref::SubViewOp, SubViewReturnTypeCanonicalizer, "
            "SubViewCanonicalizer>"},
           {"memref.alloc", "SimplifyAllocConst<mlir::memref::AllocOp>"}},
          {Precondition::constantOperand()},
          "would find no constant to make static", "an op with none"),
      predict<reinterpretsWithNothingToLearn>(
          {{"memref.reinterpret_cast", "ReinterpretCastOpConstantFolder"}},
          "would find nothing to make static",
          "an op in which only the offset may be dynamic, and is unknown"),
      predict<viewsProperPart>(
          {{"memref.subview"}, {"memref.subview", "TrivialSubViewOpFolder"}},
          "would find that the view is not the whole",
          "a view of another static shape, or at an offset that is no "
          "constant"),
  };
  return makeAccelerators("memref", std::move(predictions));
}

} // namespace mlir::ext::detail
