//===- UnitSnapshot.cpp - A unit as it once was ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/UnitSnapshot.h"

namespace mlir::ext::detail {

/// A new use comes first in the list, even one from outside the unit.
template <typename Used>
static const void *getNewestUse(Used &&used) {
  return used.use_begin().getOperand();
}

static void addBlock(Hasher &state, Block *block) {
  state.add(block)
      .add(block->getParent())
      .add(block->getNextNode())
      .add(getNewestUse(*block));
  for (BlockArgument argument : block->getArguments())
    state.add(argument.getAsOpaquePointer())
        .add(argument.getOwner())
        .add(argument.getType().getAsOpaquePointer())
        .add(argument.getLoc().getAsOpaquePointer())
        .add(getNewestUse(argument));
}

/// The block that `op` is the first op of, or null.
static Block *findOpenedBlock(Operation *op, bool isUnit) {
  return !isUnit && getNextOp(nullptr, op->getBlock()) == op ? op->getBlock()
                                                             : nullptr;
}

static uint64_t hashState(Operation *op, uint64_t header, Block *opened) {
  Hasher state;
  state.add(header)
      .add(op)
      .add(op->getBlock())
      .add(op->getLoc().getAsOpaquePointer());
  for (unsigned i = 0, e = op->getNumResults(); i != e; ++i)
    state.add(getNewestUse(op->getResult(i)));
  for (OpOperand &operand : op->getOpOperands())
    state.add(operand.get().getAsOpaquePointer());
  for (BlockOperand &successor : op->getBlockOperands())
    state.add(successor.get());
  if (opened)
    addBlock(state, opened);
  // In a valid unit, an empty block is alone in its region.
  for (Region &region : op->getRegions()) {
    Block *entry = region.empty() ? nullptr : &region.front();
    state.add(entry);
    if (entry && entry->empty())
      addBlock(state, entry);
  }
  return state.get();
}

void UnitSnapshot::add(Operation *op, uint64_t header) {
  Block *opened = findOpenedBlock(op, addresses.empty());
  hasher.add(hashState(op, header, opened));
  addresses.push_back(op);
  if (!opened)
    return;
  addresses.push_back(opened);
  if (opened->getNumArguments() != 0)
    addresses.push_back(opened->getArguments().data());
  for (BlockArgument argument : opened->getArguments().take_front(2))
    addresses.push_back(argument.getAsOpaquePointer());
}

bool UnitSnapshot::matches(Operation *unit) const {
  Hasher now;
  Prefetcher prefetcher(this);
  return walkOps(unit,
                 [&](Operation *op) {
                   now.add(hashState(op, hashHeader(op),
                                     findOpenedBlock(op, op == unit)));
                   return WalkResult(success(prefetcher.advanceTo(op)));
                 }) &&
         now.get() == hasher.get();
}

} // namespace mlir::ext::detail
