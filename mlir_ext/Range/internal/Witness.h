//===- Witness.h - An input on which a claim holds --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_WITNESS_H
#define MLIR_EXT_RANGE_INTERNAL_WITNESS_H

#include "mlir_ext/Range/Obligation.h"
#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

/// Numbers for arguments of a function, for their sizes, and for the variables
/// of the loops around an op.
using Witness = SmallVector<std::pair<Measure, int64_t>, 4>;

/// A solution of what the prover knows need not be a state that occurs. So this
/// takes one, and then proves from it that `at` is reached and that none of
/// `rows` is negative there.
std::optional<Witness> findWitness(RangeQueries &queries, Operation *at,
                                   ArrayRef<LinearForm> rows);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_WITNESS_H
