//===- Heap.cpp - The memory of native code -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Native/Heap.h"

#include "llvm/Support/Alignment.h"

#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace mlir::ext::detail {

static constexpr int64_t kFenceSize = 128;
/// As a float of any width, it is a NaN.
static constexpr char kFence = '\xFF';

void Heap::giveBack(const Allocation &allocation) {
  if (allocation.mappedSize == 0)
    std::free(allocation.block);
  else
    munmap(allocation.block, allocation.mappedSize);
}

Heap::~Heap() {
  for (const auto &[start, allocation] : allocations)
    giveBack(allocation);
}

bool Heap::hasRoomFor(int64_t numBytes, uint64_t alignment) const {
  return numBytes >= 0 && numBytes <= kLimit - numBytesInUse &&
         alignment <= kLimit;
}

char *Heap::add(char *start, const Allocation &allocation) {
  std::memset(start - kFenceSize, kFence, kFenceSize);
  std::memset(start, filler, allocation.size);
  std::memset(start + allocation.size, kFence, kFenceSize);
  numBytesInUse += allocation.size + 2 * kFenceSize;
  allocations[start] = allocation;
  return start;
}

char *Heap::allocate(int64_t numBytes, uint64_t alignment) {
  if (!hasRoomFor(numBytes, alignment))
    return nullptr;
  size_t page = std::max<size_t>(getpagesize(), alignment);
  size_t guard =
      llvm::alignTo(std::clamp<size_t>(8 * numBytes, 1 << 20, 1 << 28), page);
  size_t usable = page + llvm::alignTo(numBytes + kFenceSize, page);
  size_t total = 2 * guard + usable + page;
  void *block =
      mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED)
    return nullptr;
  Allocation allocation{numBytes, static_cast<char *>(block), total};
  char *first = allocation.block + guard +
                llvm::offsetToAlignedAddr(block, llvm::Align(page));
  if (mprotect(first, usable, PROT_READ | PROT_WRITE) != 0) {
    giveBack(allocation);
    return nullptr;
  }
  // What is left of its last page differs between the two opinions.
  std::memset(first, filler, usable);
  return add(first + page, allocation);
}

char *Heap::allocateForCode(int64_t numBytes, uint64_t alignment) {
  if (!hasRoomFor(numBytes, alignment))
    return nullptr;
  uint64_t margin =
      std::max<uint64_t>(llvm::PowerOf2Ceil(alignment), kFenceSize);
  auto *block = static_cast<char *>(std::aligned_alloc(
      margin, llvm::alignTo(margin + numBytes + kFenceSize, margin)));
  if (!block)
    return nullptr;
  ++ownership.numAllocations;
  ++ownership.numUnfreed;
  return add(block + margin, {numBytes, block, 0});
}

bool Heap::isOnHeap(uint64_t address) const {
  auto *pointer =
      reinterpret_cast<char *>(address); // NOLINT(performance-no-int-to-ptr)
  auto after = allocations.upper_bound(pointer);
  if (after == allocations.begin())
    return false;
  const auto &[start, allocation] = *std::prev(after);
  return allocation.mappedSize == 0 && pointer <= start + allocation.size;
}

bool Heap::hasWholeFences(const char *start, const Allocation &allocation) {
  auto isWhole = [](const char *fence) {
    return std::count(fence, fence + kFenceSize, kFence) == kFenceSize;
  };
  return isWhole(start - kFenceSize) && isWhole(start + allocation.size);
}

bool Heap::release(char *pointer) {
  auto found = allocations.find(pointer);
  if (found == allocations.end() || !hasWholeFences(pointer, found->second))
    return false;
  Allocation allocation = found->second;
  // A later read must not find the old contents.
  std::memset(pointer, kFence, allocation.size);
  // An argument is still to be looked at.
  if (allocation.mappedSize != 0)
    return true;
  --ownership.numUnfreed;
  numBytesInUse -= allocation.size + 2 * kFenceSize;
  allocations.erase(found);
  giveBack(allocation);
  return true;
}

bool Heap::areFencesWhole() const {
  return llvm::all_of(allocations, [](const auto &entry) {
    return hasWholeFences(entry.first, entry.second);
  });
}

} // namespace mlir::ext::detail
