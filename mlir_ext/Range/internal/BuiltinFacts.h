//===- BuiltinFacts.h - Facts that need no registration ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_BUILTINFACTS_H
#define MLIR_EXT_RANGE_INTERNAL_BUILTINFACTS_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

/// Describes the result of `affine.apply`, `min` and `max` and of `arith` ops.
/// Returns whether `op` is one of those that it knows.
bool describeBuiltin(Prover &prover, Operation *op, ValueFacts &facts);

/// Describes an index, or a dimension of a shaped value, by what its op's
/// `ValueBoundsOpInterface` says. Returns whether it has one.
bool describeByValueBounds(Prover &prover, Value value,
                           std::optional<int64_t> dimension, ValueFacts &facts);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_BUILTINFACTS_H
