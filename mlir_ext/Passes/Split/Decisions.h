//===- Decisions.h - What a loop's variable decides -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_DECISIONS_H
#define MLIR_EXT_PASSES_SPLIT_DECISIONS_H

#include "mlir_ext/Range/Obligation.h"

namespace mlir::ext::detail {

/// A choice between two outcomes that an op makes, of a clamp, a guard or a
/// mask.
struct Decision {
  /// Which outcome the main part of a loop should have.
  enum class Preference : uint8_t {
    /// That of `first`, which is the only one that saves work.
    First,
    /// That of the most iterations, and in doubt that of the early ones.
    Early,
    /// The same, but in doubt that of the late ones.
    Late,
    /// That of the most iterations, and in doubt none.
    Most,
  };

  Operation *op;
  /// Each makes sure of one outcome. They overlap where the outcomes tie. Of
  /// two operands of a clamp, `first` lets the later one win.
  Obligation first;
  Obligation second;
  Preference preference;
};

/// Ops that are not linear themselves, but use a linear function of a variable.
struct Dependents {
  SmallVector<Operation *> direct;
  /// These use that of a loop whose bounds depend on it, as a tile's points do.
  SmallVector<Operation *> throughLoops;
};

Dependents findDependents(Value variable);

/// Those that `op` makes, whether or not they are open.
SmallVector<Decision, 2> getDecisions(RangeQueries &prover, Operation *op);

/// The guard or the assertion that `op` is, or that it is a condition of, if
/// nothing happens where that fails. Null otherwise.
Operation *findOneSidedGuard(Operation *op);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_DECISIONS_H
