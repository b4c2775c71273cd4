//===- Heap.h - The memory of native code -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_NATIVE_HEAP_H
#define MLIR_EXT_VALIDATE_NATIVE_HEAP_H

#include "mlir_ext/Validate/Interpreter/RunState.h"

namespace mlir::ext::detail {

/// Fills what it hands out, fences it with bytes that must not change, and
/// refuses to go past a limit. An argument also lies between pages that cannot
/// be read, as the original may be undefined on an input that only it has run.
class Heap final : public NativeMemory {
public:
  static constexpr int64_t kLimit = int64_t{4} << 30;

  explicit Heap(char filler) : filler(filler) {}
  Heap(const Heap &) = delete;
  Heap &operator=(const Heap &) = delete;
  ~Heap() override;

  char *allocate(int64_t numBytes, uint64_t alignment) override;
  bool isOnHeap(uint64_t address) const override;

  /// The same for the code's own allocations, which it has to free.
  char *allocateForCode(int64_t numBytes, uint64_t alignment);
  /// Returns false unless `pointer` is the start of a block with whole fences.
  bool release(char *pointer);
  bool areFencesWhole() const;

  Ownership ownership;

private:
  struct Allocation {
    int64_t size;
    /// What was taken from the system.
    char *block;
    /// It is 0 for an allocation of the code's, which is on the C heap.
    size_t mappedSize;
  };

  bool hasRoomFor(int64_t numBytes, uint64_t alignment) const;
  char *add(char *start, const Allocation &allocation);
  static void giveBack(const Allocation &allocation);
  static bool hasWholeFences(const char *start, const Allocation &allocation);

  std::map<char *, Allocation> allocations;
  int64_t numBytesInUse = 0;
  char filler;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_NATIVE_HEAP_H
