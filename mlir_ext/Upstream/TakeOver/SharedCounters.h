//===- SharedCounters.h - Counts across forks -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_SHAREDCOUNTERS_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_SHAREDCOUNTERS_H

#include "mlir_ext/Upstream/TakeOver/Environment.h"

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <dlfcn.h>
#include <sys/mman.h>

namespace mlir::ext::detail {

/// Counts for a process and all that it forks, which may do the work and then
/// end without a word. It needs only the C library.
struct SharedCounters {
  /// Call once, before `main`.
  static SharedCounters *start() {
    static SharedCounters own;
    if (!isStatusWanted() && !isPatternCheckWanted())
      return &own;
    void *shared = mmap(nullptr, sizeof(SharedCounters), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    SharedCounters *counters =
        shared == MAP_FAILED ? &own : static_cast<SharedCounters *>(shared);
    on_exit(finish, counters);
    return counters;
  }

  std::atomic<uint64_t> numCalls = 0;
  /// The rewrites that broke the rewriter's rules.
  std::atomic<uint64_t> numOffenders = 0;
  std::atomic<bool> isActive = false;
  /// Whether the program has the take-over linked in.
  std::atomic<bool> isLinked = false;

private:
  static void finish(int status, void *argument) {
    const SharedCounters &counters = *static_cast<SharedCounters *>(argument);
    if (isStatusWanted() && counters.isActive)
      std::fprintf(stderr,
                   "mlir_ext: took over %llu calls of the greedy drivers\n",
                   static_cast<unsigned long long>(counters.numCalls));
    if (counters.numOffenders == 0 || status != EXIT_SUCCESS)
      return;
    std::fprintf(stderr,
                 "mlir_ext: error: MLIR_EXT_CHECK_PATTERNS found rewrites that "
                 "break the rewriter's rules: %llu\n",
                 static_cast<unsigned long long>(counters.numOffenders));
    // The C library goes on with the remaining handlers, and flushes its files.
    std::exit(EXIT_FAILURE);
  }
};

/// That of libMlirExtTakeOver.so, or null if it is not preloaded.
inline SharedCounters *findPreloadedCounters() {
  auto *get = reinterpret_cast<SharedCounters *(*)()>(
      dlsym(RTLD_DEFAULT, "mlirExtGetCounters"));
  return get ? get() : nullptr;
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_SHAREDCOUNTERS_H
