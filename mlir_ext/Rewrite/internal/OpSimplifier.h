//===- OpSimplifier.h - Erases, folds or matches an op ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_OPSIMPLIFIER_H
#define MLIR_EXT_REWRITE_INTERNAL_OPSIMPLIFIER_H

#include "mlir_ext/Rewrite/internal/DeadOps.h"

#include <array>

namespace mlir::ext::detail {

class Engine;
struct Rewrite;

/// Makes one visit to one op: it erases the op if it is dead, or else folds it,
/// or else applies the best pattern that matches.
class OpSimplifier {
public:
  explicit OpSimplifier(Engine &engine);

  /// Returns whether it has asked more than preconditions and our predictions.
  bool visit(Operation *op);
  bool eraseIfDead(Operation *op);

  /// Whether `op` could go if it had no uses.
  bool isRemovable(Operation *op) {
    return deadOps.isRemovable(op, table.get(op));
  }

  /// Of this run.
  int64_t getNumPatternRewrites() const { return numPatternRewrites; }

  /// Call whenever an op may have been freed or changed.
  void forgetConstants() { ++constantsVersion; }
  /// Call when the contents of `op` have changed, or it is erased.
  void forgetContents(Operation *op) { deadOps.forget(op); }
  void forgetAll() {
    forgetConstants();
    deadOps.forgetAll();
  }

private:
  enum class Folding : uint8_t { Declined, Done, GaveItself };

  bool eraseIfDead(Operation *op, const OpInfo &info);
  Folding fold(Operation *op, const OpInfo &info);
  bool replaceWithFoldResults(Operation *op, ArrayRef<OpFoldResult> results);
  Attribute getConstantValue(Operation *producer);
  uint64_t findFeatures(Operation *op, uint64_t wanted);
  void match(Operation *op, const OpInfo &info, uint64_t features);
  LogicalResult apply(const OpInfo::Candidate &candidate, Operation *op);

  /// These return whether the visit is over.
  template <typename Body>
  bool attemptPattern(const Pattern &pattern, Operation *op, Body &&body);
  template <typename Attempt>
  bool runUnlessPredicted(bool isPredictedToFail, Rewrite rewrite,
                          Operation *op, Attempt &&attempt);

  Engine &engine;
  OpTable &table;
  const DriverConfig &config;
  DeadOpOracle deadOps;
  int64_t numPatternRewrites = 0;
  bool ranOpaqueCode = false;

  /// A small cache of constants' values, which are slow to read. An entry
  /// counts only while its version is the current one.
  struct KnownConstant {
    Operation *op = nullptr;
    uint64_t version = 0;
    Attribute value;
  };
  std::array<KnownConstant, 16> knownConstants;
  uint64_t constantsVersion = 1;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_OPSIMPLIFIER_H
