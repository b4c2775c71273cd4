//===- PatternChecker.h - Finds misuse of the rewriter ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_PATTERNCHECKER_H
#define MLIR_EXT_REWRITE_INTERNAL_PATTERNCHECKER_H

#include "mlir_ext/Rewrite/internal/Attempt.h"
#include "mlir_ext/Rewrite/internal/Extent.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ext::detail {

/// Compares the IR before and after each attempt with what the pattern or
/// folder returned and announced.
class PatternChecker : public AttemptObserver {
public:
  explicit PatternChecker(const Extent &extent) : extent(extent) {}

  void begin(Rewrite rewrite, Operation *op) override;
  LogicalResult end(Rewrite rewrite, bool succeeded) override;

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

private:
  struct OpState {
    /// What the rewriter can announce changes of; it cannot for block
    /// arguments.
    uint64_t contents;
    uint64_t everything;
    Block *block;
    unsigned position;
    OperationName name;
  };
  using Snapshot = llvm::MapVector<Operation *, OpState>;

  Snapshot takeSnapshot() const;
  bool differsFrom(const Snapshot &after) const;
  std::optional<std::string> findSilentEdit(const Snapshot &after) const;
  std::optional<std::string> findViolation(Rewrite rewrite, bool succeeded);

  const Extent &extent;
  Snapshot before;
  LocationAttr location;
  DenseSet<Operation *> inserted, modified, erased;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_PATTERNCHECKER_H
