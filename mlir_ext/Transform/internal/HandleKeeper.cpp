//===- HandleKeeper.cpp - Keeps a script's handles valid ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Transform/internal/HandleKeeper.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {

static bool isShapeCast(Operation *op) {
  return isa_and_present<tensor::CastOp, memref::CastOp>(op);
}

/// Whether `op` has lost its body, and not to a new op of its own kind.
static bool isInlined(Operation *op, ValueRange values) {
  return op->getNumRegions() != 0 && op->getRegion(0).empty() &&
         llvm::none_of(values, [&](Value value) {
           Operation *producer = value.getDefiningOp();
           if (isShapeCast(producer))
             producer = producer->getOperand(0).getDefiningOp();
           return producer && producer->getName() == op->getName();
         });
}

void HandleKeeper::notifyOperationReplaced(Operation *op, ValueRange values) {
  // Upstream's search for a replacement can lead back to the op, and then reads
  // the body that is gone.
  if (!isInlined(op, values))
    return ForwardingListener::notifyOperationReplaced(op, values);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values))
    (void)replacePayloadValue(result, value);
}

void HandleKeeper::notifyOperationErased(Operation *op) {
  // An op that gets a static shape leaves its value handles with a cast, which
  // its users then bypass.
  if (isShapeCast(op) && op->getOperand(0))
    (void)replacePayloadValue(op->getResult(0), op->getOperand(0));
  ForwardingListener::notifyOperationErased(op);
}

} // namespace mlir::ext::detail
