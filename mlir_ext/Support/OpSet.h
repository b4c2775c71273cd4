//===- OpSet.h - A set of ops, as bits by address ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_OPSET_H
#define MLIR_EXT_SUPPORT_OPSET_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// Membership is one bit for each address, so ops that lie together share a
/// word. It never reads an op, which may therefore be gone.
class OpSet {
public:
  /// Returns whether `op` is new.
  bool insert(Operation *op) {
    if (LLVM_UNLIKELY(2 * numPages >= slots.size()))
      grow();
    Slot &slot = slots[find(getPage(op))];
    numPages += slot.page == 0;
    slot.page = getPage(op);
    return !(std::exchange(slot.bits, slot.bits | getBit(op)) & getBit(op));
  }

  bool contains(Operation *op) const {
    return numPages != 0 && (slots[find(getPage(op))].bits & getBit(op));
  }

  /// Returns whether `op` was there.
  bool erase(Operation *op) {
    if (numPages == 0)
      return false;
    uint64_t &bits = slots[find(getPage(op))].bits;
    return std::exchange(bits, bits & ~getBit(op)) & getBit(op);
  }

  void clear() {
    slots.clear();
    numPages = 0;
  }

private:
  /// No two ops start within this many bytes.
  static constexpr uintptr_t kGranule = 64;
  static_assert(sizeof(Operation) >= kGranule);
  static constexpr size_t kLeastSlots = 8;

  /// A page keeps its slot, even once it is empty. Page 0 marks a free one.
  struct Slot {
    uintptr_t page = 0;
    uint64_t bits = 0;
  };

  static uintptr_t getPage(Operation *op) {
    return reinterpret_cast<uintptr_t>(op) / kGranule / 64;
  }
  static uint64_t getBit(Operation *op) {
    return uint64_t{1} << reinterpret_cast<uintptr_t>(op) / kGranule % 64;
  }

  /// The slot of `page`, or the free one where it belongs.
  size_t find(uintptr_t page) const {
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    size_t mask = slots.size() - 1;
    size_t index = (page * goldenRatio >> 40) & mask;
    while (slots[index].page != page && slots[index].page != 0)
      index = (index + 1) & mask;
    return index;
  }

  LLVM_ATTRIBUTE_NOINLINE void grow() {
    SmallVector<Slot, kLeastSlots> old(std::max(kLeastSlots, 4 * slots.size()));
    std::swap(old, slots);
    for (Slot slot : old)
      if (slot.page != 0)
        slots[find(slot.page)] = slot;
  }

  SmallVector<Slot, kLeastSlots> slots;
  size_t numPages = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_OPSET_H
