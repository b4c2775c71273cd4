//===- Session.h - Serves a process's driver calls --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_SESSION_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_SESSION_H

#include "mlir_ext/Rewrite/DriverRules.h"
#include "mlir_ext/Upstream/TakeOver/PipelineProfile.h"
#include "mlir_ext/Upstream/TakeOver/RewriteLog.h"
#include "mlir_ext/Upstream/TakeOver/SharedCounters.h"

#include "llvm/ADT/StringSet.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::ext::detail {

/// Runs the calls of upstream's drivers as the environment asks, and reports on
/// them when the process ends.
class Session {
public:
  /// A process has one.
  explicit Session(SharedCounters &counters);
  ~Session();

  LogicalResult applyToRegion(Region &region,
                              const FrozenRewritePatternSet &patterns,
                              const GreedyRewriteConfig &config, bool *changed);
  LogicalResult applyToOps(ArrayRef<Operation *> ops,
                           const FrozenRewritePatternSet &patterns,
                           const GreedyRewriteConfig &config, bool *changed,
                           bool *allErased);

  using RunPasses = LogicalResult (*)(PassManager &, Operation *);
  /// Runs `upstream`, so that rewrites can be told apart by pass.
  LogicalResult runPasses(PassManager &passes, Operation *op,
                          RunPasses upstream);

private:
  template <typename Driver>
  LogicalResult run(const GreedyRewriteConfig &greedy, Driver &&driver);
  bool noteOffender(StringRef name);
  /// Adds the work since the last time to the JSON file, and to `saved`.
  void saveProfile();
  /// Between pipelines, as the process may end without running a destructor.
  void saveProfileIfIdle();

  SharedCounters &counters;
  std::vector<BuiltinOverrideFactory> overrides;
  DriverConfig defaults;
  std::optional<RewriteLog> log;
  std::optional<PipelineProfile> profile;
  PipelineProfile saved;
  bool printsProfile;
  std::string profilePath;
  bool isForked = false;
  std::mutex mutex;
  llvm::StringSet<> offenders;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_SESSION_H
