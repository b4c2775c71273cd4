//===- LoopFacts.h - What the prover knows of a loop axis -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_LOOPFACTS_H
#define MLIR_EXT_RANGE_LOOPFACTS_H

#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/Range/Counters.h"
#include "mlir_ext/Range/LoopRange.h"

namespace mlir::ext::detail {

/// The range of `axis`, with its operands read as signed.
inline LoopRange getRange(RangeQueries &prover, const LoopAxis &axis) {
  return {prover.get(axis.lower.map, axis.lower.operands),
          prover.get(axis.upper.map, axis.upper.operands),
          axis.dynamicStep ? prover.get(axis.dynamicStep) : axis.step};
}

/// Whether that range is right for all iterations that run. For an unsigned
/// loop it is if the loop ends below the sign bit: if it runs at all, it then
/// starts below it too.
inline bool describesIterations(RangeQueries &prover, Operation *loop,
                                const LoopAxis &axis, const LoopRange &range) {
  return !axis.isUnsigned ||
         (prover.proveNonNegative(loop, range.upper.front()) &&
          prover.proveNonNegative(loop, range.step));
}

/// Attaches the facts of the induction variables and the body of a `LoopOp`.
template <typename LoopOp, LoopAxes (*GetAxes)(LoopOp)>
void addLoopSources(DialectRegistry &registry) {
  addValueRangeSource<LoopOp>(
      registry, [](LoopOp loop, Value value, ValueFacts &facts) {
        if (!isa<BlockArgument>(value))
          return;
        for (const LoopAxis &axis : GetAxes(loop)) {
          if (axis.variable != value)
            continue;
          LoopRange range = getRange(facts, axis);
          if (!describesIterations(facts, loop, axis, range))
            continue;
          range.describeInductionVariable(facts);
          if (axis.isUnsigned)
            facts.addLowerBound(0);
        }
      });
  addGuardRangeSource<LoopOp>(
      registry, [](LoopOp loop, Region &, GuardFacts &facts) {
        for (const LoopAxis &axis : GetAxes(loop))
          if (LoopRange range = getRange(facts, axis);
              describesIterations(facts, loop, axis, range))
            range.describeBody(facts);
      });
}

/// Attaches the facts of the counters that a sequential `LoopOp` carries.
template <typename LoopOp, LoopAxis (*GetAxis)(LoopOp)>
void addCounterSource(DialectRegistry &registry) {
  addValueRangeSource<LoopOp>(registry, [](LoopOp loop, Value value,
                                           ValueFacts &facts) {
    if (value == loop.getInductionVar())
      return;
    LoopAxis axis = GetAxis(loop);
    LoopRange range = getRange(facts, axis);
    if (describesIterations(facts, loop, axis, range) &&
        (!axis.isUnsigned || facts.proveNonNegative(loop, range.lower.front())))
      describeCounter(facts, loop, range, loop.getInits(), value);
  });
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_LOOPFACTS_H
