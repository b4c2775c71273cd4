//===- Session.h - Serves a process's driver calls --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_INTERNAL_TAKEOVER_SESSION_H
#define MLIR_EXT_UPSTREAM_INTERNAL_TAKEOVER_SESSION_H

#include "mlir_ext/Rewrite/PipelineProfile.h"
#include "mlir_ext/Rewrite/UpstreamContract.h"
#include "mlir_ext/Upstream/internal/TakeOver/RewriteLog.h"

#include <atomic>

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::ext::detail {

/// Runs the calls of upstream's drivers as the environment asks, and reports on
/// them when the process ends.
class Session {
public:
  explicit Session(std::vector<BuiltinOverrideFactory> overrides = {});
  ~Session();

  LogicalResult applyToRegion(Region &region,
                              const FrozenRewritePatternSet &patterns,
                              const GreedyRewriteConfig &config, bool *changed);
  LogicalResult applyToOps(ArrayRef<Operation *> ops,
                           const FrozenRewritePatternSet &patterns,
                           const GreedyRewriteConfig &config, bool *changed,
                           bool *allErased);

  /// Call before `passes` run, so that rewrites can be told apart by pass.
  void watch(PassManager &passes);

private:
  LogicalResult
  run(const GreedyRewriteConfig &config,
      function_ref<LogicalResult(const UpstreamContract &)> driver);

  std::vector<BuiltinOverrideFactory> overrides;
  DriverConfig defaults;
  std::atomic<uint64_t> numCalls = 0;
  std::optional<RewriteLog> log;
  std::optional<PipelineProfile> profile;
  bool printsProfile;
  std::unique_ptr<llvm::raw_fd_ostream> profileJson;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_INTERNAL_TAKEOVER_SESSION_H
