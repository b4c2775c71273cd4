//===- Counters.cpp - Values that a loop adds to --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Counters.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/Slots.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

bool isFixedIn(Value value, Operation *loop) {
  return matchPattern(value, m_Constant()) ||
         !loop->isAncestor(value.getParentRegion()->getParentOp());
}

/// Adds to `increment` what `op` adds to one operand, and returns that operand.
static Value stepBack(RangeQueries &facts, Operation *loop, Operation *op,
                      Increment &increment) {
  IntegerOp kind = classify(op);
  if (kind == IntegerOp::Add || kind == IntegerOp::Sub) {
    Value counter = op->getOperand(0);
    Value addend = op->getOperand(1);
    if (kind == IntegerOp::Add && !isFixedIn(addend, loop))
      std::swap(counter, addend);
    if (!isFixedIn(addend, loop))
      return {};
    increment.amount = increment.amount +
                       facts.get(addend) * (kind == IntegerOp::Add ? 1 : -1);
    increment.mayWrap |= !hasNoSignedWrap(op);
    return counter;
  }
  auto apply = dyn_cast_if_present<affine::AffineApplyOp>(op);
  if (!apply)
    return {};
  AffineSum sum(apply.getMap().getResult(0));
  if (sum.hasOverflowed || !fitsInt64(sum.constant))
    return {};
  Value counter;
  for (auto [term, coefficient] : sum.terms) {
    if (isa<AffineBinaryOpExpr>(term) || !fitsInt64(coefficient))
      return {};
    Value operand =
        op->getOperand(getOperandPosition(term, apply.getMap().getNumDims()));
    if (isFixedIn(operand, loop))
      increment.amount = increment.amount +
                         facts.get(operand) * static_cast<int64_t>(coefficient);
    else if (coefficient != 1 || std::exchange(counter, operand))
      return {};
  }
  increment.amount = increment.amount + static_cast<int64_t>(sum.constant);
  return counter;
}

std::optional<Increment> findIncrement(RangeQueries &facts, Operation *loop,
                                       Value start, Value next) {
  constexpr unsigned maxAdditions = 8;
  Increment increment;
  for (unsigned count = 0; next && next != start && count != maxAdditions;
       ++count)
    next = stepBack(facts, loop, next.getDefiningOp(), increment);
  return next == start ? std::optional(increment) : std::nullopt;
}

void describeCounter(ValueFacts &facts, Operation *loop, const LoopRange &range,
                     ValueRange inits, Value value) {
  Block &body = loop->getRegion(0).front();
  auto result = dyn_cast<OpResult>(value);
  unsigned position = result ? result.getResultNumber()
                             : cast<BlockArgument>(value).getArgNumber() - 1;
  std::optional<Increment> increment =
      findIncrement(facts, loop, body.getArgument(position + 1),
                    body.back().getOperand(position));
  if (!increment)
    return describeSlot(facts, loop, inits[position], position);
  Quantity start = facts.max(range.lower);
  Quantity count =
      result
          ? facts.max(
                {0, facts.ceilDiv(facts.min(range.upper) - start, range.step)})
          : facts.floorDiv(facts.get(body.getArgument(0)) - start, range.step);
  Quantity exact =
      facts.get(inits[position]) + facts.multiply(count, increment->amount);
  // A sum that has wrapped on the way is still right if it ends inside the
  // type.
  if (!increment->mayWrap || facts.proveFits(result ? loop : &body.front(),
                                             exact, facts.getWidth(value)))
    facts.setValue(exact);
}

} // namespace mlir::ext::detail
