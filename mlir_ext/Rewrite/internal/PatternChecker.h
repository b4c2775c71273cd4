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
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// Compares the IR before and after each attempt with what the pattern or
/// folder returned and announced. It watches all of a small extent. Of a large
/// one it watches the ops near the attempt, and verifies the rest now and then,
/// so that its cost follows the size of the rewrites.
class PatternChecker : public AttemptObserver {
public:
  /// See `DriverRules::noteOffender`.
  PatternChecker(const Extent &extent,
                 function_ref<bool(StringRef)> noteOffender)
      : extent(extent), noteOffender(noteOffender) {}

  void begin(Rewrite rewrite, Operation *op) override;
  LogicalResult end(Rewrite rewrite, bool succeeded) override;
  LogicalResult finish(bool wasHalted) override;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;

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
  using Snapshot = llvm::SmallMapVector<Operation *, OpState, 32>;

  /// The ops near an attempt. They are found anew by walking the IR, as a
  /// faulty pattern may have freed any of them.
  struct Window {
    Operation *root = nullptr;
    /// The ops between these two, either of which may be null for an end of
    /// the block. The block is null once that range has lost its meaning.
    Block *block = nullptr;
    Operation *above = nullptr;
    Operation *below = nullptr;
    bool holdsContents = false;
    /// Some producers and users of the root.
    SmallVector<Operation *, 16> related;
  };

  static void addState(Snapshot &snapshot, Operation *op);
  void openWindow(Operation *op);
  void takeSnapshot(Snapshot &snapshot) const;
  bool hasChanged() const;
  std::optional<std::string> findSilentEdit() const;
  bool areEditedOpsValid() const;
  std::optional<std::string> findViolation(Rewrite rewrite, bool succeeded);
  /// Whether `check` fails on IR that was valid before.
  bool becomesInvalid(function_ref<bool()> check, bool coversAll);
  LogicalResult report(Location at, const std::string &offender,
                       const Twine &message);
  LogicalResult verifyAll();

  const Extent &extent;
  function_ref<bool(StringRef)> noteOffender;
  /// Only a run that goes on after an offence has invalid IR.
  bool isInvalid = false;
  /// What the verifier has said of it, until that is reported.
  std::string complaint;
  /// The number of ops when they were last counted, or 0.
  int64_t size = 0;
  /// Set if the extent is too large to watch.
  std::optional<Window> window;
  Snapshot before, after;
  /// The op of the last attempt, if that left everything as it was.
  Operation *untouched = nullptr;
  LocationAttr location;
  llvm::SetVector<Operation *> announced;
  DenseSet<Operation *> inserted, modified, erased;
  /// The rewrites since all of the extent was last verified.
  llvm::SetVector<std::pair<Rewrite::Kind, const void *>> unverified;
  int64_t numUnverified = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_PATTERNCHECKER_H
