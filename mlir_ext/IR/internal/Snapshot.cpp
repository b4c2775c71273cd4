//===- Snapshot.cpp - A unit as it once was -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/Snapshot.h"

namespace mlir::ext::detail {

/// A new use comes first in the list, even one from outside the unit.
template <typename Used>
static const void *getNewestUse(Used &&used) {
  return used.use_begin().getOperand();
}

uint64_t Snapshot::hashState(Operation *op, uint64_t header) {
  Hasher state;
  state.add(header).add(op->getBlock()).add(op->getLoc().getAsOpaquePointer());
  for (unsigned i = 0, e = op->getNumResults(); i != e; ++i)
    state.add(getNewestUse(op->getResult(i)));
  for (OpOperand &operand : op->getOpOperands())
    state.add(operand.get().getAsOpaquePointer());
  for (BlockOperand &successor : op->getBlockOperands())
    state.add(successor.get());
  for (Region &region : op->getRegions()) {
    state.add(&region);
    for (Block &block : region) {
      state.add(&block).add(getNewestUse(block));
      for (BlockArgument argument : block.getArguments())
        state.add(argument.getAsOpaquePointer())
            .add(argument.getOwner())
            .add(argument.getType().getAsOpaquePointer())
            .add(argument.getLoc().getAsOpaquePointer())
            .add(getNewestUse(argument));
    }
  }
  return state.get();
}

bool Snapshot::matches(Operation *unit) const {
  Hasher now;
  ArrayRef<Operation *> expected = ops;
  return walk(unit,
              [&](Operation *op) {
                if (expected.empty() || expected.consume_front() != op)
                  return WalkResult::interrupt();
                now.add(hashState(op, hashHeader(op)));
                return WalkResult::advance();
              }) &&
         expected.empty() && now.get() == hasher.get();
}

} // namespace mlir::ext::detail
