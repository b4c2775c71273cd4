//===- Random.h - Seeded choices --------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_RANDOM_H
#define MLIR_EXT_SUPPORT_RANDOM_H

#include "mlir_ext/Support/Fingerprint.h"

#include <initializer_list>

namespace mlir::ext::detail {

/// Cheap to seed, and the same on every platform.
class Random {
public:
  explicit Random(uint64_t seed) : seed(seed) {}
  /// The first draws are the bytes of a fuzzer.
  explicit Random(ArrayRef<uint8_t> bytes) : seed(0), bytes(bytes) {}

  uint64_t next() {
    return bytes.empty() ? Hasher().add(seed).add(++count).add(seed).get()
                         : bytes.consume_front();
  }

  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(next() % (high - low + 1));
  }
  bool chance(int percent) { return between(0, 99) < percent; }

  template <typename Range>
  auto oneOf(const Range &range) {
    auto size = std::distance(std::begin(range), std::end(range));
    return *std::next(std::begin(range), between(0, size - 1));
  }
  template <typename T>
  T oneOf(std::initializer_list<T> list) {
    return oneOf<std::initializer_list<T>>(list);
  }

private:
  uint64_t seed;
  uint64_t count = 0;
  ArrayRef<uint8_t> bytes;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_RANDOM_H
