//===- Walk.h - Walking IR without recursion --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_WALK_H
#define MLIR_EXT_SUPPORT_WALK_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/Visitors.h"

namespace mlir::ext::detail {

/// A walk of large IR mostly waits for memory. The results of an op lie before
/// it and its operands after it. `op` may be null, or gone.
inline void prefetchOp(const void *op) {
  auto address = reinterpret_cast<uintptr_t>(op);
  for (int offset : {-16, 48, 112})
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void *>(address + offset));
}

/// The op after `op` in `block`, or the first if `op` is null. Unlike MLIR's
/// iterators, it makes no call into the library.
inline Operation *getNextOp(Operation *op, Block *block) {
  Block::iterator next = op ? std::next(op->getIterator()) : block->begin();
  return next == block->end() ? nullptr
                              : static_cast<Operation *>(next.getNodePtr());
}

inline Operation *getFirstOpIn(MutableArrayRef<Region> regions) {
  for (Region &region : regions)
    for (Block &block : region)
      if (Operation *first = getNextOp(nullptr, &block))
        return first;
  return nullptr;
}

/// The op after `op` among all that its parent holds directly.
inline Operation *getNextUnderParent(Operation *op) {
  Block *block = op->getBlock();
  if (Operation *next = getNextOp(op, block))
    return next;
  for (Block *next = block->getNextNode(); next; next = next->getNextNode())
    if (!next->empty())
      return &next->front();
  Region *region = block->getParent();
  return getFirstOpIn(region->getParentOp()->getRegions().drop_front(
      region->getRegionNumber() + 1));
}

/// Calls `enter` on `root` and the ops in it, in program order, and `leave`
/// after the contents of each op with regions that was not skipped. `enter`
/// may move or erase an op that it skips. Returns false if interrupted. Unlike
/// `Operation::walk`, it needs no stack for the depth of the IR.
template <typename Enter, typename Leave>
bool walkOps(Operation *root, Enter &&enter, Leave &&leave) {
  Operation *parent = nullptr;
  Operation *op = root;
  do {
    if (op) {
      Operation *next = parent ? getNextUnderParent(op) : nullptr;
      prefetchOp(next);
      WalkResult result = enter(op);
      if (result.wasInterrupted())
        return false;
      if (result.wasSkipped() || op->getNumRegions() == 0) {
        op = next;
      } else {
        parent = op;
        op = getFirstOpIn(op->getRegions());
      }
      continue;
    }
    leave(parent);
    if (parent == root)
      break;
    op = getNextUnderParent(parent);
    parent = parent->getParentOp();
  } while (parent);
  return true;
}

template <typename Enter, typename Leave>
bool walkOps(MutableArrayRef<Region> regions, Enter &&enter, Leave &&leave) {
  for (Region &region : regions)
    for (Block &block : region)
      for (Operation &op : llvm::make_early_inc_range(block))
        if (!walkOps(&op, enter, leave))
          return false;
  return true;
}

template <typename Root, typename Enter>
bool walkOps(Root &&root, Enter &&enter) {
  return walkOps(root, enter, [](Operation *) {});
}

/// Calls `callback` on every op of `root`, an op or regions, in program order.
template <typename Root, typename Callback>
void forEachOp(Root &&root, Callback &&callback) {
  walkOps(root, [&](Operation *op) {
    callback(op);
    return WalkResult::advance();
  });
}

/// Calls `callback` on the arguments of every block in `region`, at any depth.
template <typename Callback>
void forEachArgument(Region &region, Callback &&callback) {
  auto visit = [&](Region &one) {
    for (Block &block : one)
      llvm::for_each(block.getArguments(), callback);
  };
  visit(region);
  forEachOp(MutableArrayRef(region),
            [&](Operation *op) { llvm::for_each(op->getRegions(), visit); });
}

/// Whether there are at most `count` ops in `regions`. It visits no more.
inline bool holdsAtMost(MutableArrayRef<Region> regions, int64_t count) {
  return walkOps(
      regions, [&](Operation *) { return WalkResult(success(count-- != 0)); });
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_WALK_H
