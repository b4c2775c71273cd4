//===- Choices.h - The decisions of a generator -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_CHOICES_H
#define MLIR_EXT_FUZZ_CHOICES_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>

namespace mlir::ext::test {

/// Draws from a seed, the same on every platform, or from a fuzzer's bytes.
class Choices {
public:
  explicit Choices(uint64_t seed) : engine(seed) {}
  explicit Choices(llvm::ArrayRef<uint8_t> bytes)
      : engine(bytes.size()), bytes(bytes) {}

  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(next() % (high - low + 1));
  }
  bool chance(int percent) { return between(0, 99) >= 100 - percent; }

  template <typename Range>
  auto oneOf(const Range &range) {
    auto size = static_cast<int64_t>(std::size(range));
    return *std::next(std::begin(range), between(0, size - 1));
  }
  template <typename T>
  T oneOf(std::initializer_list<T> list) {
    return oneOf<std::initializer_list<T>>(list);
  }

private:
  uint64_t next() {
    if (!bytes)
      return engine();
    if (bytes->empty())
      return 0;
    uint8_t byte = bytes->front();
    bytes = bytes->drop_front();
    return byte;
  }

  std::mt19937_64 engine;
  std::optional<llvm::ArrayRef<uint8_t>> bytes;
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_FUZZ_CHOICES_H
