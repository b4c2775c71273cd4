//===- Slots.cpp - Values that a loop keeps within a limit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Slots.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/Counters.h"
#include "mlir_ext/Range/RangeProver.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// The values from outside `loop` that `next` is compared with, divided by,
/// masked with or reset to.
static SmallVector<Value, 4> findLimits(Operation *loop, Value next) {
  constexpr size_t maxValues = 12;
  llvm::SmallSetVector<Value, 4> limits;
  llvm::SmallSetVector<Value, maxValues> reached;
  reached.insert(next);
  for (size_t i = 0; i != std::min(reached.size(), maxValues); ++i) {
    Operation *op = reached[i].getDefiningOp();
    IntegerOp kind = classify(op);
    if (kind == IntegerOp::None && !isa_and_present<arith::SelectOp>(op))
      continue;
    bool mayLimit = kind != IntegerOp::Add && kind != IntegerOp::Sub &&
                    kind != IntegerOp::Mul;
    for (Value operand : op->getOperands()) {
      if (!isFixedIn(operand, loop))
        reached.insert(operand);
      else if (mayLimit && operand.getType() == next.getType())
        limits.insert(operand);
    }
  }
  return limits.takeVector();
}

/// Whether `next` lies from 0 to `limit - gap` wherever `slot` does. That is an
/// assumption, so it gets a prover of its own.
static bool staysWithin(BlockArgument slot, Value next, Value limit,
                        int64_t gap) {
  RangeOptions options;
  options.reach = 64;
  RangeProver prover(options, [&](Value value, ValueFacts &facts) {
    if (value != slot)
      return false;
    facts.addLowerBound(0);
    facts.addUpperBound(facts.get(limit) - gap);
    return true;
  });
  Operation *end = &slot.getOwner()->back();
  Quantity result = prover.get(next);
  return prover.proveNonNegative(end, result) &&
         prover.proveLessOrEqual(end, result, prover.get(limit) - gap);
}

void describeSlot(ValueFacts &facts, Operation *loop, Value init,
                  unsigned position) {
  Block &body = loop->getRegion(0).front();
  Value next = body.back().getOperand(position);
  for (Value limit : findLimits(loop, next)) {
    if (!facts.proveNonNegative(loop, facts.get(init)) ||
        !isNeverPoison(limit, loop))
      continue;
    for (int64_t gap : {1, 0}) {
      Quantity greatest = facts.get(limit) - gap;
      if (!facts.proveLessOrEqual(loop, facts.get(init), greatest) ||
          !staysWithin(body.getArgument(position + 1), next, limit, gap))
        continue;
      facts.addLowerBound(0);
      facts.addUpperBound(greatest);
      break;
    }
  }
}

} // namespace mlir::ext::detail
