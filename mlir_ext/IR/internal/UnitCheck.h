//===- UnitCheck.h - Verifies one unit --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_UNITCHECK_H
#define MLIR_EXT_IR_INTERNAL_UNITCHECK_H

#include "mlir_ext/IR/internal/Reach.h"
#include "mlir_ext/IR/internal/Survey.h"

#include <memory>
#include <mutex>

namespace mlir::ext::detail {

/// What one thread knows. A check borrows it, and so needs no lock for an op.
struct Workspace {
  OpKinds kinds;
  SignatureSet passed;
  Reach reach;
  Survey survey{kinds, passed};
};

/// A unit without inner ones, as it was when it last passed.
struct PassedUnit {
  UnitSnapshot snapshot;
  /// A hash of the ops around it.
  uint64_t surroundings = 0;
  bool hasLocalVerifier = false;
  std::vector<Operation *> symbolUsers;
  /// What has to be verified even if the unit is unchanged. It is found when
  /// that is first the case.
  std::optional<SmallVector<Operation *, 0>> exposed;
};

struct VerifierMemory {
  /// Null if nothing is known of `unit`.
  std::unique_ptr<PassedUnit> take(Operation *unit);
  void put(Operation *unit, std::unique_ptr<PassedUnit> passed);

  bool usesThreads = true;
  std::mutex mutex;
  /// MLIR's hash of what the context has loaded. It holds for all below.
  llvm::hash_code loaded{0};
  std::vector<std::unique_ptr<Workspace>> idle;
  /// A check takes its unit's entry out. The ops may be gone.
  DenseMap<Operation *, std::unique_ptr<PassedUnit>> units;
  /// In the snapshots of those.
  size_t numOps = 0;
};

/// As `Verifier::accepts`.
bool acceptsUnit(VerifierMemory &memory, Operation *unit, bool isRecursive);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_UNITCHECK_H
