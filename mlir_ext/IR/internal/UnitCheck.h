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

/// A unit as it was when it last passed. The op may be gone.
struct PassedUnit {
  uint64_t fingerprint = 0;
  /// What has to be verified even if the unit is unchanged. It is null until
  /// that is first the case.
  std::shared_ptr<const DenseSet<Operation *>> exposed;
};

struct VerifierMemory {
  bool usesThreads = true;
  std::mutex mutex;
  /// MLIR's hash of what the context has loaded. It holds for all below.
  llvm::hash_code loaded{0};
  std::vector<std::unique_ptr<Workspace>> idle;
  DenseMap<Operation *, PassedUnit> units;
};

/// As `Verifier::accepts`.
bool acceptsUnit(VerifierMemory &memory, Operation *unit, bool isRecursive);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_UNITCHECK_H
