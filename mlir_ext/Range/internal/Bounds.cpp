//===- Bounds.cpp - Questions about lists of bounds -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Bounds.h"

#include "mlir_ext/Range/internal/Divisions.h"

namespace mlir::ext::detail {

/// Each candidate is compared with at most this many others.
static constexpr size_t kMaxRivals = 64;

Contenders findContenders(Prover &prover, Operation *at,
                          ArrayRef<Quantity> candidates, bool isMax) {
  Contenders result;
  SmallVector<unsigned, 4> &kept = result.positions;
  llvm::append_range(kept, llvm::seq<unsigned>(candidates.size()));
  auto getLead = [&](unsigned winner, unsigned loser) {
    int sign = isMax ? 1 : -1;
    return Quantity::combine(candidates[winner], sign, candidates[loser],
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
  SmallVector<Quantity, 4> beatsAll;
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

AffineMap simplifyExtremum(Prover &prover, Operation *at, AffineMap map,
                           ValueRange operands, bool isMax) {
  if (map.getNumResults() > 1) {
    Contenders contenders =
        findContenders(prover, at, prover.get(map, operands), isMax);
    if (contenders.positions.size() != map.getNumResults())
      map = map.getSubMap(contenders.positions);
  }
  return removeDivisions(prover, at, map, operands);
}

/// Forms that are all non-negative exactly if `offset` past the start is still
/// below the end.
static SmallVector<Quantity, 4> getRoom(const LoopAxis &axis,
                                        const Quantity &offset) {
  SmallVector<Quantity, 4> room;
  Quantity needed = offset + 1;
  for (const Quantity &low : axis.lower)
    for (const Quantity &high : axis.upper)
      room.push_back(high - low - needed);
  return room;
}

void LoopAxis::describeInductionVariable(ValueFacts &facts) const {
  facts.setSteps(facts.max(lower), step);
  for (const Quantity &bound : upper)
    facts.addUpperBound(bound - 1);
}

void LoopAxis::describeBody(GuardFacts &facts) const {
  facts.assumeNonNegative(step - 1);
  for (Quantity &room : getRoom(*this, 0))
    facts.assumeNonNegative(std::move(room));
}

/// A loop is undefined unless its step is positive, so a question may assume
/// that; but a step that is never positive must not prove everything.
static bool refuteGivenStep(Prover &prover, Operation *loop,
                            SmallVector<Quantity, 4> rows,
                            const Quantity &step) {
  if (step.isConstant())
    return step.getConstant() > 0 && prover.refute(loop, rows);
  rows.push_back(step - 1);
  return prover.refute(loop, rows) && !prover.refute(loop, step - 1);
}

bool LoopAxis::neverRuns(Prover &prover, Operation *loop) const {
  return prover.refute(loop, getRoom(*this, 0));
}

bool LoopAxis::alwaysRuns(Prover &prover, Operation *loop) const {
  return llvm::all_of(getRoom(*this, 0), [&](const Quantity &room) {
    return refuteGivenStep(prover, loop, {-room - 1}, step);
  });
}

bool LoopAxis::runsAtMostOnce(Prover &prover, Operation *loop) const {
  return refuteGivenStep(prover, loop, getRoom(*this, step), step);
}

} // namespace mlir::ext::detail
