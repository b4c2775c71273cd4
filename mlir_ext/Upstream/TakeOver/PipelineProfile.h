//===- PipelineProfile.h - One profile for many passes ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_PIPELINEPROFILE_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_PIPELINEPROFILE_H

#include "mlir_ext/Rewrite/RewriteProfile.h"

namespace mlir::ext::detail {

/// The CPU time of each pass, and of the rewrites in it.
class PipelineProfile {
public:
  RewriteProfile &getRewrites(StringRef pass);
  void addRun(StringRef pass, std::chrono::nanoseconds time);
  void addAttempt(StringRef pass, StringRef rewrite,
                  std::chrono::nanoseconds time, bool succeeded) {
    getRewrites(pass).record(rewrite, {}, time, succeeded, /*reason=*/{});
  }

  /// Adds all that is recorded to `total`, and starts again from nothing. Other
  /// threads may be at work.
  void moveTo(PipelineProfile &total);

  /// The passes, slowest first, each with its slowest rewrites, and then all
  /// rewrites.
  void printTable(raw_ostream &os) const;

  /// What a `RewriteProfile` of all passes would print, with one more key.
  void printJson(raw_ostream &os) const;

private:
  struct Pass {
    Pass() { rewrites.keepsEvents = false; }

    uint64_t runs = 0;
    std::chrono::duration<double> time{};
    RewriteProfile rewrites;
  };

  std::vector<const llvm::StringMapEntry<Pass> *> getSlowestFirst() const;
  static void addRows(RewriteProfile &total, const RewriteProfile &more);
  void addUp(RewriteProfile &total) const;

  mutable std::mutex mutex;
  llvm::StringMap<Pass> passes;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_PIPELINEPROFILE_H
