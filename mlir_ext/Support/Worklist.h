//===- Worklist.h - A stack of distinct ops ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_WORKLIST_H
#define MLIR_EXT_SUPPORT_WORKLIST_H

#include "mlir/IR/Operation.h"
#include "mlir_ext/Support/OpSet.h"
#include "mlir_ext/Support/Walk.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::ext::detail {

/// A stack of distinct ops with removal in constant time. A removed op leaves a
/// stale entry, which is below any later one for the same address.
class Worklist {
public:
  struct Entry {
    Operation *op = nullptr;
    /// The length of the chain of rewrites that led to this visit.
    unsigned chainLength = 0;
  };

  bool empty() const { return size == 0; }

  bool push(Operation *op, unsigned chainLength = 0) {
    if (!members.insert(op))
      return false;
    ++size;
    stack.push_back({op, chainLength});
    return true;
  }

  /// The op is null if there is none.
  Entry pop() {
    // In a large function, most ops have left the cache since they were pushed.
    if (stack.size() > kPrefetchDistance)
      prefetchOp(stack.end()[-1 - kPrefetchDistance].op);
    while (!empty())
      if (Entry entry = stack.pop_back_val(); remove(entry.op))
        return entry;
    stack.clear();
    return {};
  }

  bool contains(Operation *op) const {
    return !empty() && members.contains(op);
  }

  /// Returns whether `op` was there.
  bool remove(Operation *op) {
    if (empty() || !members.erase(op))
      return false;
    --size;
    return true;
  }

  void reverse() {
    dropStaleEntries();
    std::reverse(stack.begin(), stack.end());
  }

  void clear() {
    stack.clear();
    members.clear();
    size = 0;
  }

  /// The ops, oldest first. Invalid once the list changes.
  auto getOps() {
    dropStaleEntries();
    return llvm::map_range(stack, [](const Entry &entry) { return entry.op; });
  }

private:
  static constexpr int kPrefetchDistance = 4;

  void dropStaleEntries() {
    if (stack.size() == size)
      return;
    SmallVector<Entry, 0> live;
    while (!empty())
      live.push_back(pop());
    stack.clear();
    for (const Entry &entry : llvm::reverse(live))
      push(entry.op, entry.chainLength);
  }

  SmallVector<Entry, 4> stack;
  OpSet members;
  size_t size = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_WORKLIST_H
