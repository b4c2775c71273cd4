//===- BuiltinFacts.h - Facts that need no registration ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_BUILTINFACTS_H
#define MLIR_EXT_RANGE_INTERNAL_BUILTINFACTS_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

// Each returns whether it knows the op that the value comes from.

/// Describes the result of `affine.apply`, `min` and `max` and of `arith` and
/// `index` ops.
bool describeArithmetic(Prover &prover, Operation *op, Description &facts);

/// Describes the result of an op that reads a size, such as `tensor.dim`.
bool describeSizeQuery(Prover &prover, Operation *op, Description &facts);

/// Describes a size of a slice, a `select`, or a destination-style op's result.
bool describeSize(Prover &prover, Value shaped, int64_t dimension,
                  Description &facts);

/// Describes an index, or a size of a shaped value, by what its op's
/// `ValueBoundsOpInterface` says.
bool describeByValueBounds(Prover &prover, Value value,
                           std::optional<int64_t> dimension,
                           Description &facts);

/// Describes an integer by what its op's `InferIntRangeInterface` says.
bool describeByInferredRange(Prover &prover, Value value, Description &facts);

/// Whether `op` is of a dialect whose facts we state ourselves. Many of
/// upstream's models for those take arithmetic never to wrap, loops to be
/// signed, or every branch to run.
inline bool isOfCoreDialect(Operation *op) {
  return llvm::is_contained({"affine", "arith", "gpu", "index", "linalg",
                             "memref", "scf", "tensor", "vector"},
                            op->getName().getDialectNamespace());
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_BUILTINFACTS_H
