//===- CpuTime.h - The time that a thread has run ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_CPUTIME_H
#define MLIR_EXT_SUPPORT_CPUTIME_H

#include <cassert>
#include <chrono>
#include <ctime>
#include <vector>

namespace mlir::ext::detail {

/// It takes a system call, where the wall clock takes none.
inline std::chrono::nanoseconds getThreadCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

/// Times stretches of one thread that may hold others.
class NestedStopwatch {
public:
  void start() { running.push_back({getThreadCpuTime(), {}}); }

  /// The time of the innermost stretch, without those that were inside it.
  std::chrono::nanoseconds stop() {
    assert(!running.empty() && "no stretch has started");
    Stretch ended = running.back();
    running.pop_back();
    std::chrono::nanoseconds time = getThreadCpuTime() - ended.start;
    if (!running.empty())
      running.back().inside += time;
    return time - ended.inside;
  }

private:
  struct Stretch {
    std::chrono::nanoseconds start;
    std::chrono::nanoseconds inside;
  };
  std::vector<Stretch> running;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_CPUTIME_H
