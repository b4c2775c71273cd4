//===- MinMax.cpp - Which operands of a min can win -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/MinMax.h"

namespace mlir::ext::detail {

/// Each candidate is compared with at most this many others.
static constexpr size_t kMaxRivals = 64;

NeededOperands findNeededOperands(Prover &prover, Operation *at,
                                  ArrayRef<LinearForm> candidates, bool isMax) {
  NeededOperands result;
  SmallVector<unsigned, 4> &kept = result.positions;
  llvm::append_range(kept, llvm::seq<unsigned>(candidates.size()));
  auto getLead = [&](unsigned winner, unsigned loser) {
    int sign = isMax ? 1 : -1;
    return LinearForm::combine(candidates[winner], sign, candidates[loser],
                               -sign);
  };

  // Of equal candidates, the one that is tested last stays: a constant if there
  // is one, and else the first.
  SmallVector<unsigned, 4> order;
  for (bool isConstant : {false, true})
    for (unsigned position : llvm::reverse(kept))
      if (candidates[position].isConstant() == isConstant)
        order.push_back(position);
  SmallVector<unsigned, 4> dropped;
  SmallVector<LinearForm, 4> beatsAll;
  for (unsigned position : order) {
    if (kept.size() == 1)
      return result;
    beatsAll.clear();
    for (unsigned rival : ArrayRef(kept).take_front(kMaxRivals))
      if (rival != position)
        beatsAll.push_back(getLead(position, rival) - 1);
    Feasibility feasibility = prover.check(at, beatsAll);
    result.isOutOfBudget |= feasibility == Feasibility::OutOfBudget;
    if (feasibility == Feasibility::Empty) {
      kept.erase(llvm::lower_bound(kept, position));
      dropped.push_back(position);
    }
  }
  // One that never wins alone may still always tie with the winner.
  if (kept.size() > 1 && kept.size() <= kMaxRivals)
    for (unsigned position : dropped)
      if (llvm::all_of(kept, [&](unsigned rival) {
            return prover.proveNonNegative(at, getLead(position, rival));
          }))
        return {{position}};
  return result;
}

} // namespace mlir::ext::detail
