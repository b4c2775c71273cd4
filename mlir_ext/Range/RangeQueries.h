//===- RangeQueries.h - Quantities, and proofs about them -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEQUERIES_H
#define MLIR_EXT_RANGE_RANGEQUERIES_H

#include "mlir_ext/Range/Quantity.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/Support/KnownBits.h"

namespace mlir::ext {
namespace detail {
class Prover;
} // namespace detail

/// Both ends are included. One that is missing is unknown, or beyond 64 bits.
struct ConstantInterval {
  std::optional<int64_t> lower;
  std::optional<int64_t> upper;
};

/// What a rewrite can ask of a `RangeProver`, and a fact source of its `facts`.
///
/// An answer holds whenever `at` runs, provided that none of the values in the
/// question is poison. So ask only about values that are available at `at`, and
/// whose poison would reach what you rewrite: the operands of a comparison, but
/// not the arms of a `select`. A false answer means only "not proved".
class RangeQueries {
public:
  /// Integers count as signed, and may have up to 64 bits.
  Quantity get(OpFoldResult value);
  SmallVector<Quantity, 2> get(AffineMap map, ValueRange operands);
  Quantity get(AffineExpr expr, unsigned numDims, ValueRange operands);

  /// The size of a ranked tensor or memref along `dimension`.
  Quantity getSize(Value shaped, int64_t dimension);

  /// The bits of `value`, by the data layout for an `index`, or 0 if it is no
  /// integer that the prover handles.
  unsigned getWidth(Value value);

  /// An unknown that is the same throughout one call of a function, such as
  /// the number of threads.
  Quantity getParameter(StringRef name);

  Quantity multiply(const Quantity &lhs, const Quantity &rhs);
  Quantity min(ArrayRef<Quantity> quantities);
  Quantity max(ArrayRef<Quantity> quantities);

  /// Whatever uses the result of these takes `divisor` to be positive.
  Quantity floorDiv(const Quantity &dividend, const Quantity &divisor);
  Quantity ceilDiv(const Quantity &dividend, const Quantity &divisor);
  Quantity mod(const Quantity &dividend, const Quantity &divisor);

  /// Quick, as it uses neither the solver nor the guards around an op.
  ConstantInterval getInterval(const Quantity &quantity);
  /// The tightest that can be proved, which takes up to 130 proofs.
  ConstantInterval getInterval(Operation *at, const Quantity &quantity);

  std::optional<int64_t> getConstant(Operation *at, const Quantity &quantity);

  bool proveNonNegative(Operation *at, const Quantity &quantity);
  bool proveLessOrEqual(Operation *at, const Quantity &lhs,
                        const Quantity &rhs) {
    return proveNonNegative(at, rhs - lhs);
  }
  /// For two values of one type, read as unsigned.
  bool proveUnsignedLessOrEqual(Operation *at, const Quantity &lhs,
                                const Quantity &rhs);
  bool proveEqual(Operation *at, const Quantity &lhs, const Quantity &rhs);

  /// Also proves that `divisor` is positive.
  bool proveMultipleOf(Operation *at, const Quantity &quantity,
                       const Quantity &divisor);

  /// Whether a signed integer of `width` bits, from 1 to 64, holds `quantity`.
  bool proveFits(Operation *at, const Quantity &quantity, unsigned width);
  /// A number that divides `quantity`: its magnitude if it is a constant, or
  /// else the largest that can be proved up to 2^16 with no prime factor
  /// above 7.
  int64_t findDivisor(Operation *at, const Quantity &quantity);
  /// For a value whose `getWidth` is not 0.
  llvm::KnownBits getKnownBits(Operation *at, Value value);
  /// The outcome of an `i1`, whose comparisons and logic are followed.
  std::optional<bool> decideCondition(Operation *at, Value condition);

  /// Whether it is impossible that all of `all` are non-negative together with
  /// at least one of `any`, unless that is empty.
  bool refute(Operation *at, ArrayRef<Quantity> all,
              ArrayRef<Quantity> any = {});

  struct Outcome {
    Value condition;
    bool isTrue;
  };
  /// Whether it is impossible that `i1` values have these outcomes while all of
  /// `all` are non-negative.
  bool refuteOutcomes(Operation *at, ArrayRef<Outcome> outcomes,
                      ArrayRef<Quantity> all = {});

protected:
  friend class detail::Prover;
  explicit RangeQueries(detail::Prover &prover, bool statesFacts = false)
      : prover(prover), statesFacts(statesFacts) {}

  /// For the arguments of a result that need not depend on each of them. A fact
  /// may then be true though one of them is poison.
  SmallVector<detail::LinearForm, 4> getAlternatives(ArrayRef<Quantity> all);

  detail::Prover &prover;
  bool statesFacts;
};

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_RANGEQUERIES_H
