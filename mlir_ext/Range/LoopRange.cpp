//===- LoopRange.cpp - The values of an induction variable ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/LoopRange.h"

namespace mlir::ext {

/// With more pairs of bounds than this, each side counts as one value.
static constexpr size_t kMaxPairs = 64;

/// Quantities that are all non-negative exactly if `offset` past the start is
/// still below the end.
static SmallVector<Quantity, 4>
getRoom(RangeQueries &prover, const LoopRange &range, const Quantity &offset) {
  Quantity needed = offset + 1;
  if (range.lower.size() * range.upper.size() > kMaxPairs) {
    Quantity start = prover.max(range.lower);
    return {prover.min(range.upper) - start - needed};
  }
  SmallVector<Quantity, 4> room;
  for (const Quantity &low : range.lower)
    for (const Quantity &high : range.upper)
      room.push_back(high - low - needed);
  return room;
}

void LoopRange::describeInductionVariable(ValueFacts &facts) const {
  facts.setSteps(facts.max(lower), step);
  for (const Quantity &bound : upper)
    facts.addUpperBound(bound - 1);
}

void LoopRange::describeBody(GuardFacts &facts) const {
  facts.assumeNonNegative(step - 1);
  for (const Quantity &room : getRoom(facts, *this, 0))
    facts.assumeNonNegative(room);
}

/// A question may assume that the step is positive; but a step that is never
/// positive must not prove everything.
static bool refuteGivenStep(RangeQueries &prover, Operation *loop,
                            SmallVector<Quantity, 4> rows,
                            const Quantity &step) {
  if (std::optional<int64_t> constant = step.getConstantValue())
    return *constant > 0 && prover.refute(loop, rows);
  rows.push_back(step - 1);
  return prover.refute(loop, rows) && !prover.refute(loop, step - 1);
}

SmallVector<Quantity, 4>
LoopRange::getRunConditions(RangeQueries &prover) const {
  return getRoom(prover, *this, 0);
}

bool LoopRange::neverRuns(RangeQueries &prover, Operation *loop) const {
  return prover.refute(loop, getRoom(prover, *this, 0));
}

bool LoopRange::alwaysRuns(RangeQueries &prover, Operation *loop) const {
  return llvm::all_of(getRoom(prover, *this, 0), [&](const Quantity &room) {
    return refuteGivenStep(prover, loop, {-room - 1}, step);
  });
}

bool LoopRange::runsAtMostOnce(RangeQueries &prover, Operation *loop) const {
  return refuteGivenStep(prover, loop, getRoom(prover, *this, step), step);
}

} // namespace mlir::ext
