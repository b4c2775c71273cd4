//===- Slots.h - Values that a loop keeps within a limit --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_SLOTS_H
#define MLIR_EXT_RANGE_SLOTS_H

#include "mlir_ext/Range/RangeFacts.h"

namespace mlir::ext::detail {

/// Bounds what `loop` carries at `position` by 0 and a limit that its update
/// mentions, if an induction shows them. Such is the slot of a ring buffer:
///
///   %next = arith.select (%slot + 1 < %n), %slot + 1, %c0
void describeSlot(ValueFacts &facts, Operation *loop, Value init,
                  unsigned position);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_SLOTS_H
