//===- Remarks.cpp - Why a min or max stays -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Remarks.h"

#include "mlir_ext/Range/internal/Contenders.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext {
using namespace detail;

static SmallVector<LinearForm, 2> getCandidates(Prover &prover, Operation *op) {
  if (auto min = dyn_cast<affine::AffineMinOp>(op))
    return prover.get(min.getMap(), op->getOperands());
  if (auto max = dyn_cast<affine::AffineMaxOp>(op))
    return prover.get(max.getMap(), op->getOperands());
  if (isa<arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp>(op) &&
      prover.getWidth(op->getResult(0)) != 0)
    return {prover.get(op->getOperand(0)), prover.get(op->getOperand(1))};
  return {};
}

static void explain(Prover &prover, Operation *op,
                    ArrayRef<LinearForm> candidates) {
  Contenders contenders = findContenders(
      prover, op, candidates,
      isa<affine::AffineMaxOp, arith::MaxSIOp, arith::MaxUIOp>(op));
  InFlightDiagnostic remark = emitRemark(op->getLoc());
  remark << op->getName() << " stays: ";
  if (contenders.positions.size() == 1) {
    remark << (isa<arith::MinUIOp, arith::MaxUIOp>(op)
                   ? "a fact is missing about the signs of its operands"
                   : "its value is needed as an affine symbol");
  } else if (contenders.isOutOfBudget) {
    remark << "the prover ran out of budget";
  } else if (Value unknown = prover.findUndescribed(candidates)) {
    remark << "a fact is missing";
    remark.attachNote(unknown.getLoc()) << "no source describes this value";
  } else {
    remark << "it is needed, as the known ranges let each operand win";
  }
}

void explainRemainingMinMax(Operation *root, const RangeOptions &options) {
  Prover prover(options);
  forEachOp(root, [&](Operation *op) {
    SmallVector<LinearForm, 2> candidates = getCandidates(prover, op);
    if (!candidates.empty())
      explain(prover, op, candidates);
  });
}

} // namespace mlir::ext
