//===- OpTable.h - What is known of each op name ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H
#define MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H

#include "mlir_ext/Rewrite/DriverRules.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

#include <array>

namespace mlir::ext::detail {

/// What tells, without calling it, that a pattern or a folder would fail.
struct Prefilter {
  bool rejects(Operation *op, uint64_t features) const {
    for (uint64_t alternatives : preconditions)
      if (!(alternatives & features))
        return true;
    return prediction && !prediction(op);
  }

  /// Preconditions, as `Features`.
  SmallVector<uint64_t, 2> preconditions;
  OpRewriteOverride::Guard prediction;
};

struct OpInfo {
  struct Candidate {
    /// Each is that of all overrides together. The functions may be null.
    Prefilter prefilter;
    const RewritePattern *pattern = nullptr;
    OpRewriteOverride::Guard guard;
    PatternShortcut shortcut;
  };

  /// The native patterns, in the order in which they are tried.
  std::vector<Candidate> patterns;
  /// The first folds, and each hands on to the next.
  Overrides overrides;
  Prefilter foldPrefilter;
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
  /// It does not wait as an ancestor, since a listener or a pattern could tell.
  /// See `DriverRules::delaysAllAncestors`.
  bool hasVisibleOrder = false;
};

/// Looks up patterns, traits and interfaces once for each op name, on demand.
class OpTable {
public:
  OpTable(const FrozenRewritePatternSet &patterns, const DriverConfig &config,
          const DriverRules &rules);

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
  const DriverRules &getRules() const { return rules; }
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
  void addFallbackPatterns(OperationName name, const OpInfo &info,
                           SmallVectorImpl<const RewritePattern *> &given);
  OpInfo::Candidate makeCandidate(const RewritePattern &pattern,
                                  const Overrides &overrides) const;

  const FrozenRewritePatternSet &patterns;
  const DriverRules rules;
  SymbolCache symbols;
  WatchedOps watched;
  OverrideOptions options;
  /// Repairs, and the fallback patterns that the caller did not bring.
  std::vector<std::unique_ptr<RewritePattern>> ownPatterns;
  std::array<Recent, 1 << kRecentBits> recent;
  llvm::SmallDenseMap<OperationName, std::unique_ptr<OpInfo>, 8> infos;
  std::unique_ptr<PatternApplicator> pdlApplicator;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H
