//===- OpTable.h - What is known of each op name ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H
#define MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H

#include "mlir_ext/Rewrite/RewriteOverride.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

#include <array>

namespace mlir::ext::detail {

struct OpInfo {
  struct Candidate {
    const RewritePattern *pattern;
    /// Those of all overrides together. Either may be null.
    OpRewriteOverride::Guard guard;
    OpRewriteOverride::Guard prediction;
  };

  /// The native patterns, in the order in which they are tried.
  SmallVector<Candidate, 4> patterns;
  /// The first folds, and each hands on to the next.
  SmallVector<std::unique_ptr<OpRewriteOverride>, 1> overrides;
  OpRewriteOverride::Guard foldPrediction;
  const DialectFoldInterface *dialectFold = nullptr;
  MemoryEffectOpInterface::Concept *effects = nullptr;
  bool isConstant = false;
  /// Terminators and symbols are never dead.
  bool isPinned = false;
  bool hasRecursiveEffects = false;
  bool mayBeIsolated = false;
  bool mayHaveGraphRegions = false;
};

/// Looks up patterns, traits and interfaces once for each op name, on demand.
class OpTable {
public:
  explicit OpTable(const FrozenRewritePatternSet &patterns)
      : patterns(patterns) {}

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
  void addPatterns(OperationName name, OpInfo &info) const;

  const FrozenRewritePatternSet &patterns;
  std::array<Recent, 1 << kRecentBits> recent;
  llvm::SmallDenseMap<OperationName, std::unique_ptr<OpInfo>, 8> infos;
  std::unique_ptr<PatternApplicator> pdlApplicator;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_OPTABLE_H
