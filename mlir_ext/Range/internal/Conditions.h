//===- Conditions.h - Booleans as constraints -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_CONDITIONS_H
#define MLIR_EXT_RANGE_INTERNAL_CONDITIONS_H

#include "mlir_ext/Range/internal/Prover.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {

/// Clauses that hold exactly if the comparison does.
SmallVector<Clause, 3> getComparison(arith::CmpIPredicate predicate,
                                     const LinearForm &lhs,
                                     const LinearForm &rhs);

/// Clauses that hold if `condition` is `isTrue`.
SmallVector<Clause, 3> getConsequences(Prover &prover, Value condition,
                                       bool isTrue, unsigned depth = 0);

/// Describes a value that `condition` picks from two.
void describeChoice(Prover &prover, Value condition, const LinearForm &ifTrue,
                    const LinearForm &ifFalse, Description &facts);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_CONDITIONS_H
