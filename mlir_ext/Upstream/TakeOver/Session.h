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
#include "mlir_ext/Upstream/TakeOver/Symbols.h"
#include "mlir_ext/Upstream/TakeOver/Verification.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/StringSet.h"

namespace mlir {
class HyperrectangularSlice;
class PassManager;
} // namespace mlir

namespace mlir::ext::detail {

using OpList = ArrayRef<Operation *>;
using AttributeList = ArrayRef<Attribute>;
using FoldResults = SmallVectorImpl<OpFoldResult>;
using OwnedPass = std::unique_ptr<Pass>;
using MaybeBool = FailureOr<bool>;

/// Runs the calls that are taken over as the environment asks, and reports on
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

  // Each of the others gets upstream's function first.

  LogicalResult runPasses(LogicalResult (*upstream)(PassManager &, Operation *),
                          PassManager &passes, Operation *op);

  LogicalResult
  foldWith(LogicalResult (*upstream)(Operation *, AttributeList, FoldResults &),
           Operation *op, AttributeList operands, FoldResults &results);
  LogicalResult fold(LogicalResult (*upstream)(Operation *, FoldResults &),
                     Operation *op, FoldResults &results);

  LogicalResult verify(Verification::Upstream upstream, Operation *op,
                       bool isRecursive);
  using VerifyTrait = LogicalResult (*)(Operation *);
  LogicalResult verifyIsolation(VerifyTrait upstream, Operation *op);
  LogicalResult verifySymbolTable(VerifyTrait upstream, Operation *op);

  OwnedPass createCSEPass(OwnedPass (*upstream)());

  using CompareSlices = MaybeBool (*)(MLIRContext *,
                                      const HyperrectangularSlice &,
                                      const HyperrectangularSlice &);
  MaybeBool compareSlices(CompareSlices upstream, MLIRContext *context,
                          const HyperrectangularSlice &a,
                          const HyperrectangularSlice &b);

  template <typename Ops>
  using Convert = LogicalResult (*)(Ops, const ConversionTarget &,
                                    const FrozenRewritePatternSet &,
                                    ConversionConfig);
  template <typename Ops>
  LogicalResult
  convert(Convert<Ops> upstream, Ops ops, const ConversionTarget &target,
          const FrozenRewritePatternSet &patterns, ConversionConfig config) {
    return runConversion(ops, patterns, config, [&] {
      return upstream(ops, target, patterns, config);
    });
  }

private:
  LogicalResult runConversion(OpList ops,
                              const FrozenRewritePatternSet &patterns,
                              ConversionConfig &config,
                              function_ref<LogicalResult()> upstream);
  template <typename Driver>
  LogicalResult run(const GreedyRewriteConfig &greedy, Driver &&driver);
  bool noteOffender(StringRef name);
  /// Adds the work since the last time to the JSON file, and to `saved`.
  void saveProfile();
  /// Between pipelines, as the process may end without running a destructor.
  void saveProfileIfIdle();

  SharedCounters &counters;
  Verification verification;
  bool correctsFolds;
  bool speedsCSE;
  bool speedsConversion;
  bool speedsBufferization;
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

/// The definition of `symbol` after that in the caller's program or library.
template <typename Function>
Function *findNext(const char *symbol) {
  void *next = dlsym(RTLD_NEXT, symbol);
  if (!next)
    llvm::reportFatalUsageError(
        Twine("mlir_ext: the take-over was linked for a shared MLIR, but none "
              "in this process has ") +
        symbol);
  return reinterpret_cast<Function *>(next);
}

/// A callable with the parameters of `upstream`.
template <typename Member, typename Result, typename... Parameters>
auto bindUpstream(Member member, Session &session,
                  Result (*upstream)(Parameters...)) {
  return [member, &session, upstream](Parameters... arguments) {
    return (session.*member)(upstream, arguments...);
  };
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_SESSION_H
