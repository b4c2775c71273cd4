//===- HoistingRisks.h - Keeps hoisting safe after a pass -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_HOISTINGRISKS_H
#define MLIR_EXT_PASSES_INTERNAL_HOISTINGRISKS_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Upstream hoists some ops although they can be undefined. A guard, or an
/// operand that varies, keeps such an op in its loop, and many rewrites can
/// take that away. So a pass compares where these ops can go before and after
/// its work. Where one can now leave a loop that may not run,
///
///   scf.for %i = %c0 to %n step %c1 {
///     %r = arith.remui %a, %n : index
///
/// the loop gets a guard, inside which the op then stays:
///
///   %runs = arith.cmpi slt, %c0, %n : index
///   scf.if %runs {
///     scf.for %i = %c0 to %n step %c1 {
///
/// A transfer that may still be out of bounds where it can now go, as above an
/// assertion, loses `in_bounds`.
class HoistingRisks {
public:
  /// Notes the risks that `root` has of its own, which are left as they are.
  HoistingRisks(Operation *root, const RangeOptions &options);

  /// Returns whether it changed anything. It may build ops of `scf`.
  bool removeNewOnes(RewriterBase::Listener *listener = nullptr);

private:
  /// The locations of loops that an op can leave.
  struct Risk {
    SmallVector<Location, 1> ofNoIteration;
    SmallVector<Location, 1> ofBrokenPromise;
  };

  bool guardLoops(RewriterBase &rewriter);
  bool withdrawPromises(RewriterBase &rewriter);

  Operation *root;
  const RangeOptions &options;
  /// What all ops from one location have in common. A rewrite passes a location
  /// on to a replacement or a copy.
  DenseMap<Location, Risk> risks;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_HOISTINGRISKS_H
