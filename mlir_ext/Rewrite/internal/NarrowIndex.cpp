//===- NarrowIndex.cpp - An index of under 64 bits ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/NarrowIndex.h"

#include "mlir_ext/Rewrite/NarrowFold.h"
#include "mlir_ext/Rewrite/internal/Engine.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

static constexpr unsigned kStoredWidth = IndexType::kInternalStorageBitWidth;

void NarrowIndex::lookUp(Region *region) {
  lastRegion = region;
  unsigned width =
      engine.getConfig().corrections ? widths.get(region) : kStoredWidth;
  lastWidth = width < kStoredWidth ? width : 0;
}

void NarrowIndex::forget(Operation *op) {
  if (!constants.empty())
    constants.remove(op);
  for (Region &region : op->getRegions()) {
    widths.forget(&region);
    if (&region == lastRegion)
      lookUp(nullptr);
  }
}

void NarrowIndex::clear() {
  widths.clear();
  constants.clear();
  lastRegion = nullptr;
  lastWidth = 0;
}

Attribute NarrowIndex::getWrappedValue(Operation *op) {
  Attribute value;
  if (!matchPattern(op, m_Constant(&value)) ||
      !getElementTypeOrSelf(op->getResult(0)).isIndex() || getWidth(op) == 0)
    return {};
  Attribute wrapped = wrapIndices(value, getWidth(op));
  return wrapped == value ? Attribute() : wrapped;
}

void NarrowIndex::wrap(Operation *constant) {
  Attribute wrapped = getWrappedValue(constant);
  Scheduler &scheduler = engine.getScheduler();
  // One bit would turn each step of 1 into -1, which verifiers reject.
  if (!wrapped || getWidth(constant) == 1 || !scheduler.mayVisit(constant) ||
      !scheduler.isWithinExtent(constant) || !engine.passesFilter(constant))
    return;
  engine.attempt(Rewrite::of(Rewrite::Kind::Fold, constant), constant, [&] {
    PatternRewriter &rewriter = engine.getRewriter();
    rewriter.setInsertionPoint(constant);
    Operation *equal = constant->getDialect()->materializeConstant(
        rewriter, wrapped, constant->getResult(0).getType(),
        constant->getLoc());
    if (equal)
      rewriter.replaceOp(constant, equal);
    return equal != nullptr;
  });
}

bool NarrowIndex::readsExcessBits(Operation *op) {
  constexpr size_t maxOps = 64;
  llvm::SmallSetVector<Operation *, 8> reached;
  reached.insert(op);
  for (size_t i = 0; i != std::min(reached.size(), maxOps); ++i) {
    for (Value operand : reached[i]->getOperands()) {
      Operation *producer = operand.getDefiningOp();
      if (!producer || !reached.insert(producer) || !getWrappedValue(producer))
        continue;
      constants.push(producer);
      return true;
    }
  }
  return false;
}

} // namespace mlir::ext::detail
