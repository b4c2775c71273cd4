//===- PartialOps.cpp - Ops that upstream hoists too freely ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/PartialOps.h"

#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Support/Effects.h"
#include "mlir_ext/Support/IndexWidth.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::ext::detail {
using namespace affine;

static bool isPartial(Operation *op) {
  if (op->getNumResults() == 0)
    return false;
  if (isa<AffineApplyOp, AffineMinOp, AffineMaxOp>(op))
    return !dividesOnlyByConstants(getSoleMap(op));
  if (auto digits = dyn_cast<AffineDelinearizeIndexOp>(op))
    return !digits.getDynamicBasis().empty();
  if (isa<arith::FloorDivSIOp, arith::RemSIOp, arith::RemUIOp>(op)) {
    std::optional<APInt> divisor = getIntegerConstant(op->getOperand(1));
    return !divisor || !divisor->isStrictlyPositive();
  }
  // By name, as this library links neither dialect.
  StringRef name = op->getName().getStringRef();
  if (name.consume_front("tensor."))
    return name.starts_with("extract") || name.starts_with("insert") ||
           (name == "pad" &&
            !op->getRegion(0).front().without_terminator().empty());
  return (name == "vector.gather" || name.starts_with("vector.transfer_")) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
}

SmallVector<Operation *> findPartialOps(Operation *root) {
  SmallVector<Operation *> ops;
  forEachOp(root->getRegions(), [&](Operation *op) {
    if (isPartial(op))
      ops.push_back(op);
  });
  return ops;
}

SmallVector<Operation *> findLoopsLeft(Operation *op, bool ifUnsure) {
  SmallVector<Operation *> loops;
  if (!mayBeHoisted(op))
    return loops;
  Operation *moving = op;
  for (Operation *around = op->getParentOp();
       around && !around->hasTrait<OpTrait::IsIsolatedFromAbove>();
       around = around->getParentOp()) {
    if (isa<LoopLikeOpInterface>(around) &&
        isInvariant(findInputs(moving), around, ifUnsure))
      loops.push_back(around);
    else if (mayBeHoisted(around))
      moving = around;
    else
      break;
  }
  return loops;
}

} // namespace mlir::ext::detail
