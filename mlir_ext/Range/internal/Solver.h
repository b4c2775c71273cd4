//===- Solver.h - Integer feasibility under a budget ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_SOLVER_H
#define MLIR_EXT_RANGE_INTERNAL_SOLVER_H

#include "mlir_ext/Range/internal/LinearForm.h"

namespace mlir::ext::detail {

enum class Feasibility : uint8_t { Empty, Feasible, OutOfBudget };

/// Looks for integers that satisfy `constraints`, whose atoms are below
/// `numVariables`, and leaves them in `sample`. It takes at most about `budget`
/// operations on rows.
Feasibility solve(const Constraints &constraints, unsigned numVariables,
                  int64_t budget, SmallVectorImpl<Wide> &sample);

/// Not finite if it overflows.
Wide evaluateAt(const LinearForm &form, ArrayRef<Wide> sample);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_SOLVER_H
