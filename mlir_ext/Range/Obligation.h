//===- Obligation.h - What has to hold for a rewrite ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_OBLIGATION_H
#define MLIR_EXT_RANGE_OBLIGATION_H

#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/Range/RangeQueries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {

/// The name of `vscale` as a parameter of the prover.
inline constexpr StringLiteral kVScale = "vector.vscale";

/// An integer of the IR: a value, the size of one along a dimension, or
/// `vscale`. Otherwise a null value stands for 0.
struct Measure {
  Quantity get(RangeQueries &prover) const {
    if (!value)
      return isVScale ? prover.getParameter(kVScale) : 0;
    return dimension ? prover.getSize(value, *dimension) : prover.get(value);
  }
  bool operator==(const Measure &other) const {
    return value == other.value && dimension == other.dimension &&
           isVScale == other.isVScale;
  }

  Value value = nullptr;
  std::optional<int64_t> dimension = std::nullopt;
  bool isVScale = false;
};

/// The claim that an expression is not negative, both for the prover and in
/// terms of the IR. A rewrite proves it, a remark prints it, and a loop is
/// split where it starts or stops to hold.
struct Obligation {
  /// For `small + gap <= large`.
  static Obligation ofOrder(RangeQueries &prover, MLIRContext *context,
                            Measure small, Measure large, int64_t gap);
  /// For `expr >= 0`, over the operands of `applied`. `expr` may be null.
  static Obligation ofExpression(RangeQueries &prover, AffineExpr expr,
                                 const AppliedMap &applied);
  Obligation negate() const;

  bool isProved(RangeQueries &prover, Operation *at) const {
    return prover.proveNonNegative(at, slack);
  }

  Quantity slack;
  /// Null if it cannot be written down.
  AffineExpr expr;
  unsigned numDims = 0;
  SmallVector<Measure, 2> inputs;
};

using Obligations = SmallVector<Obligation, 2>;

/// What is enough for a comparison to be true. It is nothing for `ne`.
std::optional<Obligations> getObligations(RangeQueries &prover,
                                          arith::CmpIPredicate predicate,
                                          Value lhs, Value rhs);

/// A minimum or a maximum, of an op or of a loop's bounds.
struct Clamp {
  /// That the result at `winner` is enough, against that at `loser`.
  Obligation getObligation(RangeQueries &prover, unsigned winner,
                           unsigned loser) const;

  AppliedMap candidates;
  bool isMax;
};

/// Unsigned ones count as signed.
SmallVector<Clamp, 1> getClamps(Operation *op);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_OBLIGATION_H
