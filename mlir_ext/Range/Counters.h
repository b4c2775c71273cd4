//===- Counters.h - Values that a loop adds to ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_COUNTERS_H
#define MLIR_EXT_RANGE_COUNTERS_H

#include "mlir_ext/Range/LoopRange.h"
#include "mlir_ext/Range/RangeFacts.h"

namespace mlir::ext::detail {

/// Whether `value` is a constant, or comes from outside `loop`.
bool isFixedIn(Value value, Operation *loop);

/// What a chain of additions puts on a value, in each iteration of a loop.
struct Increment {
  Quantity amount;
  /// False if the chain gives poison, or an exact number, where it would wrap.
  bool mayWrap = false;
};

/// `next - start`, if `next` is `start` plus values from outside `loop`.
std::optional<Increment> findIncrement(RangeQueries &facts, Operation *loop,
                                       Value start, Value next);

/// Describes `value`, an argument after the first of the body of `loop` or a
/// result of it, if the loop adds the same to it in each iteration, or keeps it
/// within a limit.
void describeCounter(ValueFacts &facts, Operation *loop, const LoopRange &range,
                     ValueRange inits, Value value);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_COUNTERS_H
