//===- Remarks.cpp - Says why a min or max stays --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Remarks.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/Explainer.h"
#include "mlir_ext/Range/internal/MinMax.h"
#include "mlir_ext/Range/internal/Witness.h"
#include "mlir_ext/Support/Walk.h"

#include "llvm/ADT/StringExtras.h"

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

/// Such as "operand 0 wins with %n = 5, %i = 0; operand 1 wins with ...". Empty
/// unless each of `needed` has an input on which it beats the others.
static std::string showEachWinning(RangeProver &prover, Explainer &explainer,
                                   Operation *op,
                                   ArrayRef<LinearForm> candidates,
                                   ArrayRef<unsigned> needed, bool isMax) {
  constexpr size_t maxShown = 8;
  if (needed.size() > maxShown)
    return "";
  SmallVector<std::string> cases;
  for (unsigned winner : needed) {
    SmallVector<LinearForm> leads;
    for (unsigned rival : needed)
      if (rival != winner)
        leads.push_back(
            (candidates[winner] - candidates[rival]) * (isMax ? 1 : -1) - 1);
    std::optional<Witness> witness = findWitness(prover, op, leads);
    if (!witness)
      return "";
    auto numbers = llvm::map_to_vector(*witness, [&](const auto &entry) {
      return explainer.name(entry.first) + " = " + std::to_string(entry.second);
    });
    cases.push_back("operand " + std::to_string(winner) + " wins with " +
                    llvm::join(numbers, ", "));
  }
  return llvm::join(cases, ", and ");
}

static Value findUndescribed(Prover &prover, Operation *op,
                             ArrayRef<LinearForm> candidates) {
  for (AtomId atom : prover.findAtoms(op, candidates))
    if (Value value = prover.getAlgebra().getAtom(atom).undescribed)
      return value;
  return {};
}

static void explain(RangeProver &prover, Explainer &explainer, Operation *op,
                    const Clamp &clamp) {
  Prover &impl = Prover::of(prover);
  SmallVector<LinearForm, 2> candidates =
      impl.get(clamp.candidates.map, clamp.candidates.operands);
  bool isSignedOrder = true;
  if (isUnsignedMinOrMax(classify(op))) {
    WideInterval window =
        WideInterval::ofUnsigned(prover.getWidth(op->getResult(0)));
    for (LinearForm &candidate : candidates) {
      if (impl.proveNonNegative(op, candidate))
        continue;
      candidate = impl.getAlgebra().wrap(candidate, window);
      isSignedOrder = false;
    }
  }
  NeededOperands needed = findNeededOperands(impl, op, candidates, clamp.isMax);
  InFlightDiagnostic remark = emitRemark(op->getLoc());
  remark << op->getName() << " stays: ";
  if (needed.positions.size() == 1) {
    remark << "its value is needed as an affine symbol";
    return;
  }
  if (std::string inputs = showEachWinning(prover, explainer, op, candidates,
                                           needed.positions, clamp.isMax);
      !inputs.empty()) {
    remark << "it is needed, as " << inputs;
  } else if (needed.isOutOfBudget) {
    remark << "the prover ran out of budget";
    return;
  } else if (Value unknown = findUndescribed(impl, op, candidates)) {
    remark << "a fact is missing";
    remark.attachNote(unknown.getLoc()) << "no source describes this value";
  } else {
    remark << "nothing was proved, and no input was found that needs it";
  }
  std::string gap = explainer.explain(
      op, getObligationsToDrop(prover, clamp, candidates, needed.positions));
  if (isSignedOrder && !gap.empty())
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
