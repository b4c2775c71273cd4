//===- Lanes.h - Bounds on the lanes of a vector ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VECTOR_LANES_H
#define MLIR_EXT_VECTOR_LANES_H

#include "mlir_ext/Range/Obligation.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::ext::detail {

Quantity getNumLanes(RangeQueries &prover, VectorType type, unsigned dimension);

/// Every lane that is not poison lies between these, both included.
struct Lanes {
  Quantity least;
  Quantity greatest;
};

/// Follows steps, broadcasts, constants, and arithmetic that does not wrap at
/// `at`.
std::optional<Lanes> getLanes(RangeQueries &prover, Operation *at,
                              Value vector);

/// What is enough for a comparison of two vectors to be true in every lane.
std::optional<Obligations> getLaneObligations(RangeQueries &prover,
                                              Operation *at,
                                              arith::CmpIPredicate predicate,
                                              Value lhs, Value rhs);

/// What is enough for every lane of `mask` to be true.
std::optional<Obligations> getFullMaskObligations(RangeQueries &prover,
                                                  Operation *at, Value mask);

/// What is enough for `transfer` to be in bounds along a dimension of its
/// vector. It is nothing for a dimension that is a broadcast.
std::optional<Obligations>
getInBoundsObligations(RangeQueries &prover, VectorTransferOpInterface transfer,
                       unsigned dimension);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VECTOR_LANES_H
