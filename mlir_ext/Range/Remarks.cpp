//===- Remarks.cpp - Says why a min or max stays --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Remarks.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/Explainer.h"
#include "mlir_ext/Range/internal/MinMax.h"
#include "mlir_ext/Support/Walk.h"

namespace mlir::ext {
using namespace detail;

/// What would let the likeliest candidate win, which is a constant if there is
/// one.
static Obligations getObligationsToDrop(RangeProver &prover, const Clamp &clamp,
                                        ArrayRef<LinearForm> candidates,
                                        ArrayRef<unsigned> needed) {
  const unsigned *constant = llvm::find_if(needed, [&](unsigned position) {
    return candidates[position].isConstant();
  });
  unsigned winner = constant == needed.end() ? needed.front() : *constant;
  Obligations obligations;
  for (unsigned loser : needed)
    if (loser != winner)
      obligations.push_back(clamp.getObligation(prover, winner, loser));
  return obligations;
}

static void explain(RangeProver &prover, Explainer &explainer, Operation *op,
                    const Clamp &clamp) {
  Prover &impl = Prover::of(prover);
  SmallVector<LinearForm, 2> candidates =
      impl.get(clamp.candidates.map, clamp.candidates.operands);
  NeededOperands needed = findNeededOperands(impl, op, candidates, clamp.isMax);
  InFlightDiagnostic remark = emitRemark(op->getLoc());
  remark << op->getName() << " stays: ";
  if (needed.positions.size() == 1) {
    remark << (isUnsignedMinOrMax(classify(op))
                   ? "a fact is missing about the signs of its operands"
                   : "its value is needed as an affine symbol");
    return;
  }
  if (needed.isOutOfBudget) {
    remark << "the prover ran out of budget";
    return;
  }
  if (Value unknown = impl.findUndescribed(op, candidates)) {
    remark << "a fact is missing";
    remark.attachNote(unknown.getLoc()) << "no source describes this value";
  } else {
    remark << "it is needed, as the known ranges let each operand win";
  }
  std::string gap = explainer.explain(
      op, getObligationsToDrop(prover, clamp, candidates, needed.positions));
  if (!gap.empty())
    remark << "; to go, " << gap;
}

void explainRemainingMinMax(Operation *root, const RangeOptions &options) {
  RangeProver prover(options);
  Explainer explainer(root, prover);
  forEachOp(root, [&](Operation *op) {
    if (op->getNumRegions() != 0)
      return;
    for (const Clamp &clamp : getClamps(op))
      if (prover.getWidth(op->getResult(0)) != 0 &&
          clamp.candidates.map.getNumResults() != 0)
        explain(prover, explainer, op, clamp);
  });
}

} // namespace mlir::ext
