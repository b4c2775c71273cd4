//===- ShapeFlow.cpp - Whether a loop keeps a shape -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/ShapeFlow.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

namespace mlir::ext::detail {
namespace {

/// Follows a value back through the ops that pass on a shape.
class ShapeTracer {
public:
  explicit ShapeTracer(Type orCastFrom) : orCastFrom(orCastFrom) {}

  bool keepsShape(scf::ForOp loop, unsigned position) {
    return hasShapeOf(loop.getYieldedValues()[position],
                      loop.getRegionIterArg(position));
  }

private:
  bool hasShapeOf(Value value, Value argument);

  Type orCastFrom;
  int stepsLeft = 1024;
  /// Values that are known to have the shape of an argument. Both branches of
  /// an `scf.if` usually lead to the same one.
  DenseSet<std::pair<Value, Value>> confirmed;
};

} // namespace

bool ShapeTracer::hasShapeOf(Value start, Value argument) {
  Value value = start;
  while (value != argument && value.getType() != orCastFrom &&
         !confirmed.contains({value, argument})) {
    auto result = dyn_cast<OpResult>(value);
    if (!result || --stepsLeft < 0)
      return false;
    Operation *op = result.getOwner();
    unsigned position = result.getResultNumber();
    auto update = dyn_cast<DestinationStyleOpInterface>(op);
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      if (!keepsShape(loop, position))
        return false;
      value = loop.getInitArgs()[position];
    } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
      if (!hasShapeOf(branch.thenYield().getOperand(position), argument))
        return false;
      value = branch.elseYield().getOperand(position);
    } else if (update && op->getNumResults() == update.getNumDpsInits()) {
      value = update.getTiedOpOperand(result)->get();
    } else if (isa<tensor::CastOp>(op)) {
      value = op->getOperand(0);
    } else {
      return false;
    }
    // Any failure ends the whole search, so this is only read if it holds.
    confirmed.insert({result, argument});
  }
  return true;
}

bool keepsShape(scf::ForOp loop, unsigned position, Type orCastFrom) {
  return ShapeTracer(orCastFrom).keepsShape(loop, position);
}

} // namespace mlir::ext::detail
