//===- Subprocess.h - Survives a crash or a hang ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_SUBPROCESS_H
#define MLIR_EXT_SUPPORT_SUBPROCESS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <optional>
#include <string>

namespace mlir::ext::detail {

/// What a child process is doing, in memory that its parent can read.
struct Progress {
  /// The number of the pass or rewrite that is running, or 0 while the child
  /// does work of our own.
  std::atomic<uint64_t> step = 0;
  std::atomic<uint64_t> numPasses = 0;
  std::atomic<uint64_t> numRewrites = 0;
};

/// Bytes of zeros that later child processes share with this one.
std::shared_ptr<void> shareMemory(size_t size);

template <typename T>
class SharedArray : public MutableArrayRef<T> {
public:
  explicit SharedArray(size_t count) : memory(shareMemory(count * sizeof(T))) {
    static_assert(std::is_trivially_destructible_v<T>);
    T *first = static_cast<T *>(memory.get());
    std::uninitialized_value_construct_n(first, count);
    MutableArrayRef<T>::operator=({first, count});
  }

private:
  std::shared_ptr<void> memory;
};

/// Numbers and strings of any bytes, from a child to its parent.
struct MessageWriter {
  void add(int64_t number) {
    bytes.append(reinterpret_cast<const char *>(&number), sizeof(number));
  }
  void add(StringRef text) {
    add(static_cast<int64_t>(text.size()));
    bytes += text;
  }

  std::string bytes;
};

struct MessageReader {
  void take(int64_t &number) {
    std::memcpy(&number, bytes.data(), sizeof(number));
    bytes = bytes.drop_front(sizeof(number));
  }
  void take(std::string &text) {
    int64_t size = 0;
    take(size);
    text = bytes.take_front(size);
    bytes = bytes.drop_front(size);
  }

  StringRef bytes;
};

struct ChildResult {
  /// What the task returned, if it did.
  std::optional<std::string> output;
  /// Otherwise, such as "crashes (Segmentation fault)".
  std::string death;
  bool hasHung = false;
  uint64_t lastStep = 0;
};

/// Runs `task` in a copy of this process, which must have no other thread at
/// work. The copy is ended once one pass has run for `timeout` seconds, unless
/// that is 0, or when this process ends. `tick` is called every second.
ChildResult runInChild(function_ref<std::string(Progress &)> task,
                       unsigned timeout,
                       function_ref<void(const Progress &)> tick);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_SUBPROCESS_H
