//===- ChangeTracker.h - The driver for recorded edits ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_CHANGETRACKER_H
#define MLIR_EXT_REWRITE_INTERNAL_CHANGETRACKER_H

#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

/// An engine that listens between runs too, and does locally what a sweep does
/// everywhere: it places new constants and cleans up changed control flow.
class ChangeTracker : private RewriterBase::Listener {
public:
  /// Shares the table and the configuration of `main`, and records its
  /// rewrites as it does the user's edits.
  explicit ChangeTracker(Engine &main);

  RewriterBase::Listener *listenTo(Operation *newRoot);
  DriverOutcome run();

private:
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override;
  using RewriterBase::Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

  void restart();
  void noteRegionOf(Operation *op);
  void deferUnusedProducers();
  void placeConstants();
  void cleanUpRegions(bool onlyUnreachable);
  bool checkAgainstFullRun();

  Engine engine;
  Scheduler &scheduler;
  Operation *root = nullptr;
  bool isRunning = false;
  Worklist insertedOps;
  /// The ops whose regions may need cleaning up.
  Worklist regionHolders;
  /// The users of an op that is being replaced. The notice that each is
  /// modified stands for that replacement alone, so they stay out of
  /// `editedOps`.
  DenseSet<Operation *> usersOfReplaced;
  /// Edited in place between runs. Such an edit does not say which operands it
  /// dropped, so all that it might have are checked for being dead.
  Worklist editedOps;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_CHANGETRACKER_H
