//===- Worklist.h - A stack of distinct ops ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_WORKLIST_H
#define MLIR_EXT_SUPPORT_WORKLIST_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::ext::detail {

/// A stack of distinct ops with removal in constant time. Membership is one bit
/// for each address, so ops that lie together share a cache line. A removed op
/// leaves a stale entry, which is below any later one for the same address.
class Worklist {
public:
  struct Entry {
    Operation *op = nullptr;
    /// The length of the chain of rewrites that led to this visit.
    unsigned chainLength = 0;
  };

  bool empty() const { return size == 0; }

  bool push(Operation *op, unsigned chainLength = 0) {
    uint64_t &word = words[getPage(op)];
    if (word & getBit(op))
      return false;
    word |= getBit(op);
    ++size;
    stack.push_back({op, chainLength});
    return true;
  }

  /// The op is null if there is none.
  Entry pop() {
    while (!empty())
      if (Entry entry = stack.pop_back_val(); remove(entry.op))
        return entry;
    stack.clear();
    return {};
  }

  bool contains(Operation *op) const {
    return words.lookup(getPage(op)) & getBit(op);
  }

  /// Returns whether `op` was there.
  bool remove(Operation *op) {
    if (empty())
      return false;
    auto it = words.find(getPage(op));
    if (it == words.end() || !(it->second & getBit(op)))
      return false;
    it->second &= ~getBit(op);
    --size;
    return true;
  }

  void reverse() {
    dropStaleEntries();
    std::reverse(stack.begin(), stack.end());
  }

  void clear() {
    stack.clear();
    // Words that are all zero can stay, unless they have piled up.
    if (!empty() || words.size() > 2)
      words.clear();
    size = 0;
  }

  /// The ops, oldest first. Invalid once the list changes.
  auto getOps() {
    dropStaleEntries();
    return llvm::map_range(stack, [](const Entry &entry) { return entry.op; });
  }

private:
  /// No two ops start within this many bytes.
  static constexpr uintptr_t kGranule = 64;
  static_assert(sizeof(Operation) >= kGranule);

  static uintptr_t getPage(Operation *op) {
    return reinterpret_cast<uintptr_t>(op) / kGranule / 64;
  }
  static uint64_t getBit(Operation *op) {
    return uint64_t{1} << reinterpret_cast<uintptr_t>(op) / kGranule % 64;
  }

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
  llvm::SmallDenseMap<uintptr_t, uint64_t, 4> words;
  size_t size = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_WORKLIST_H
