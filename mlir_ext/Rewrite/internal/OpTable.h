//===- OpTable.h - What is known of each op name ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H
#define MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H

#include "mlir_ext/Rewrite/UpstreamContract.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

#include <array>

namespace mlir::ext::detail {

/// What tells, without calling it, that a pattern or a folder would fail.
struct Forecast {
  bool saysFailure(Operation *op, uint64_t features) const {
    for (uint64_t alternatives : needs)
      if (!(alternatives & features))
        return true;
    return prediction && !prediction(op);
  }

  /// Preconditions, as `Features`.
  SmallVector<uint64_t, 2> needs;
  OpRewriteOverride::Guard prediction;
};

struct OpInfo {
  struct Candidate {
    /// Each is that of all overrides together. The functions may be null.
    Forecast forecast;
    const RewritePattern *pattern = nullptr;
    OpRewriteOverride::Guard guard;
    BuiltinOverride::Shortcut shortcut;
  };

  /// The native patterns, in the order in which they are tried.
  std::vector<Candidate> patterns;
  /// The first folds, and each hands on to the next.
  Overrides overrides;
  Forecast foldForecast;
  /// The features that some precondition asks for.
  uint64_t wantedFeatures = 0;
  uint64_t featuresOfUsers = 0;
  const DialectFoldInterface *dialectFold = nullptr;
  MemoryEffectOpInterface::Concept *effects = nullptr;
  bool isConstant = false;
  /// Terminators and symbols are never dead.
  bool isPinned = false;
  bool hasRecursiveEffects = false;
  bool mayBeIsolated = false;
  bool mayHaveGraphRegions = false;
  /// A caller of upstream's driver could tell when such an op is visited,
  /// through its listener or through patterns that we do not know.
  bool showsOrder = false;
};

/// Looks up patterns, traits and interfaces once for each op name, on demand.
class OpTable {
public:
  OpTable(const FrozenRewritePatternSet &patterns, const DriverConfig &config,
          const UpstreamContract *contract = nullptr);

  const OpInfo &get(Operation *op) {
    const void *key = op->getName().getAsOpaquePointer();
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    Recent &slot = recent[reinterpret_cast<uintptr_t>(key) * goldenRatio >>
                          (64 - kRecentBits)];
    if (LLVM_UNLIKELY(slot.key != key))
      slot = {key, &lookUp(op->getName())};
    return *slot.info;
  }

  const FrozenRewritePatternSet &getPatterns() const { return patterns; }
  /// Null unless the caller expects upstream's driver.
  const UpstreamContract *getContract() const { return contract; }
  void forgetSymbols() { symbols.clear(); }
  WatchedOps &getWatchedOps() { return watched; }
  bool hasPdl() const { return patterns.getPDLByteCode(); }

  /// An applicator that knows only the PDL patterns.
  PatternApplicator &getPdlApplicator();

private:
  static constexpr unsigned kRecentBits = 7;
  struct Recent {
    const void *key = nullptr;
    const OpInfo *info = nullptr;
  };

  const OpInfo &lookUp(OperationName name);
  void addOverrides(OperationName name, OpInfo &info) const;
  void addPatterns(OperationName name, OpInfo &info);
  void addCompanions(OperationName name, const OpInfo &info,
                     SmallVectorImpl<const RewritePattern *> &given);
  OpInfo::Candidate makeCandidate(const RewritePattern &pattern,
                                  const Overrides &overrides) const;

  const FrozenRewritePatternSet &patterns;
  const UpstreamContract *contract;
  SymbolCache symbols;
  WatchedOps watched;
  OverrideOptions options;
  /// A listener of upstream's driver hears of every attempt, and of each edit
  /// that upstream's patterns make.
  bool mayCutCorners;
  std::vector<std::unique_ptr<RewritePattern>> companions;
  std::array<Recent, 1 << kRecentBits> recent;
  llvm::SmallDenseMap<OperationName, std::unique_ptr<OpInfo>, 8> infos;
  std::unique_ptr<PatternApplicator> pdlApplicator;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H
