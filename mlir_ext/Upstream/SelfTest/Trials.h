//===- Trials.h - What the trials of accelerators share ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_SELFTEST_TRIALS_H
#define MLIR_EXT_UPSTREAM_SELFTEST_TRIALS_H

#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Upstream/SelfTest/Rewiring.h"
#include "mlir_ext/Upstream/SelfTest/SelfTest.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::ext::detail {

/// The counts of one accelerator on one hook. It lies in memory that child
/// processes share with their parent.
struct Tally {
  void contradict(ModuleOp program);

  unsigned numUses;
  /// The places in `Subject::sites` where the hook or the shortcut applies.
  unsigned numHits;
  std::array<unsigned, 16> hits;
  bool isContradicted;
  /// The number of the rewiring that did that, counted from 1, or 0.
  size_t rewiring;
  /// Set while our code runs, so that it stays set if that crashes.
  bool isRunning;
  std::array<char, 2048> counterexample;
};

struct Subject : AcceleratedHook {
  bool isSettled() const { return tally->isContradicted || tally->isRunning; }
  /// Notes that the op at `site` is one on which the subject is at work.
  void addHit(unsigned site) const;
  /// Mostly such an op, as a change in what a hook accepts is near those.
  Operation *pickSite(Random &random) const;

  Tally *tally;
  /// The ops of the hook's kind, in all programs.
  std::vector<Operation *> sites = {};
  bool exists = false;
};

/// A copy of the program around an op, to be rewritten.
struct Copy {
  explicit Copy(Operation *original);

  /// Makes a few edits near `op`. Fails unless the program still verifies.
  LogicalResult mutate(Random &random);

  OwningOpRef<ModuleOp> program;
  Operation *op;
};

/// Calls `trial` with each number below `count`, in child processes. One that
/// crashes or hangs, as upstream's code may, costs only that trial.
void runTrials(size_t count, function_ref<void(size_t)> trial);

/// `corrections` keep upstream's hooks from the ops that they get wrong.
void tryPredictions(MutableArrayRef<Subject> subjects, const Donors &donors,
                    MLIRContext &context,
                    ArrayRef<BuiltinOverrideFactory> corrections,
                    function_ref<void(RewritePatternSet &)> editPatterns);
void tryShortcuts(MutableArrayRef<Subject> subjects, MLIRContext &context,
                  ArrayRef<BuiltinOverrideFactory> corrections);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_SELFTEST_TRIALS_H
