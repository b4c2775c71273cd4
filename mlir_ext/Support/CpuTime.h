//===- CpuTime.h - The time that a thread has run ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_CPUTIME_H
#define MLIR_EXT_SUPPORT_CPUTIME_H

#include <chrono>
#include <ctime>

namespace mlir::ext::detail {

/// It takes a system call, where the wall clock takes none.
inline std::chrono::nanoseconds getThreadCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_CPUTIME_H
