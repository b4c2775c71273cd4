//===- Pads.cpp - What the rows for pads share ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Pads.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

static bool hasHugeEntry(ArrayRef<int64_t> entries) {
  return llvm::any_of(entries, [](int64_t entry) {
    return !ShapedType::isDynamic(entry) && isHuge(entry);
  });
}

static bool isHugeOrPoison(Attribute value, Type type) {
  auto number = dyn_cast<IntegerAttr>(value);
  return type.isIndex() && (!number || isHuge(number.getInt()));
}

/// A sum takes in the maps of the `affine.apply` ops behind its terms. One that
/// has only constants is yet to be folded, and may come to anything.
static bool hasExtremeOperand(Operation *op) {
  constexpr size_t maxOps = 256;
  llvm::SmallSetVector<Operation *, 8> reached;
  reached.insert(op);
  for (size_t i = 0; i != reached.size(); ++i) {
    if (i == maxOps || hasConstant(reached[i], isHugeOrPoison))
      return true;
    for (Value operand : reached[i]->getOperands()) {
      auto apply = operand.getDefiningOp<affine::AffineApplyOp>();
      if (apply && reached.insert(apply) &&
          (hasHugeConstant(apply.getMap()) ||
           llvm::all_of(apply.getOperands(), getConstant)))
        return true;
    }
  }
  return false;
}

static bool hasExtremePadding(tensor::PadOp pad) {
  return hasHugeEntry(pad.getStaticLow()) ||
         hasHugeEntry(pad.getStaticHigh()) ||
         hasHugeEntry(pad.getSourceType().getShape()) || hasExtremeOperand(pad);
}

bool mayAddUpToNoIndex(Operation *op) {
  auto inner = op->getOperand(0).getDefiningOp<tensor::PadOp>();
  if (inner && hasExtremePadding(inner))
    return true;
  if (auto insertion = dyn_cast<tensor::InsertSliceOp>(op))
    return inner && (hasHugeEntry(insertion.getStaticOffsets()) ||
                     hasExtremeOperand(op));
  return hasExtremePadding(cast<tensor::PadOp>(op));
}

} // namespace mlir::ext::detail
