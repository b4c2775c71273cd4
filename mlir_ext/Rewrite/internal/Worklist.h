//===- Worklist.h - A stack of distinct ops ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_WORKLIST_H
#define MLIR_EXT_REWRITE_INTERNAL_WORKLIST_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::ext::detail {

/// A stack of distinct ops with removal in constant time. The index that this
/// needs is built on first use, so a sweep that changes nothing hashes nothing.
class Worklist {
public:
  struct Entry {
    Operation *op = nullptr;
    /// The length of the chain of rewrites that led to this visit.
    unsigned generation = 0;
  };

  bool empty() const { return indexed ? slots.empty() : stack.empty(); }

  /// Adds an op that `seed` has not been given before.
  void seed(Operation *op) {
    if (indexed)
      push(op, 0);
    else
      stack.push_back(op);
  }

  bool push(Operation *op, unsigned generation) {
    buildIndex();
    Slot slot{static_cast<unsigned>(stack.size()), generation};
    if (!slots.try_emplace(op, slot).second)
      return false;
    stack.push_back(op);
    return true;
  }

  /// The op is null if there is none.
  Entry pop() {
    while (!stack.empty()) {
      Operation *op = stack.pop_back_val();
      if (!op)
        continue;
      if (!indexed)
        return {op, 0};
      auto it = slots.find(op);
      Entry entry{op, it->second.generation};
      slots.erase(it);
      return entry;
    }
    return {};
  }

  bool contains(Operation *op) {
    buildIndex();
    return slots.contains(op);
  }

  void remove(Operation *op) {
    if (empty())
      return;
    buildIndex();
    auto it = slots.find(op);
    if (it == slots.end())
      return;
    stack[it->second.position] = nullptr;
    slots.erase(it);
  }

  /// Also resets the generations.
  void reverse() {
    if (indexed)
      llvm::erase(stack, nullptr);
    dropIndex();
    std::reverse(stack.begin(), stack.end());
  }

  void clear() {
    stack.clear();
    dropIndex();
  }

  /// The ops, oldest first. Invalid once the list changes.
  auto getOps() const {
    return llvm::make_filter_range(stack, [](Operation *op) { return op; });
  }

private:
  struct Slot {
    unsigned position;
    unsigned generation;
  };

  void buildIndex() {
    if (LLVM_LIKELY(indexed))
      return;
    indexed = true;
    slots.reserve(stack.size());
    for (unsigned position = 0, e = stack.size(); position != e; ++position)
      slots.try_emplace(stack[position], Slot{position, 0});
  }

  void dropIndex() {
    if (indexed)
      slots.clear();
    indexed = false;
  }

  SmallVector<Operation *, 8> stack;
  llvm::SmallDenseMap<Operation *, Slot, 8> slots;
  bool indexed = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_WORKLIST_H
