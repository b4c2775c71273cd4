//===- RewriteLog.h - Lists and limits rewrites -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_REWRITELOG_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_REWRITELOG_H

#include "mlir_ext/Rewrite/RewriteAction.h"

#include "llvm/Support/FileSystem.h"

#include <mutex>

namespace mlir::ext::detail {

/// Ends the process, as the environment variable cannot be followed.
[[noreturn]] void refuse(const char *variable, const Twine &problem);

/// What a bisection needs of a compiler: a list of its rewrites, and a way to
/// stop after any of them.
class RewriteLog {
public:
  static bool isWanted();
  RewriteLog();

  /// Runs `attempt` unless the limit has been reached.
  void run(StringRef pass, function_ref<void()> attempt,
           const RewriteAction &action);

private:
  struct Entry {
    StringRef pass;
    const RewriteAction &action;
    OperationName op;
    Location location;
  };
  void write(const Entry &entry, uint64_t number, bool isAttempt);
  /// Takes the file for this process alone, and counts what others have added.
  /// The processes of one command share their numbers in that way.
  std::optional<llvm::sys::fs::FileLocker> catchUp();

  /// If it is not empty, the other passes are neither listed nor limited.
  StringRef limitedPass;
  uint64_t limit = std::numeric_limits<uint64_t>::max();
  std::mutex mutex;
  uint64_t numRewrites = 0;
  std::optional<llvm::raw_fd_ostream> file;
  /// Only for a file that can be read back, and how much of that is counted.
  int descriptor = -1;
  uint64_t numBytesCounted = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_REWRITELOG_H
