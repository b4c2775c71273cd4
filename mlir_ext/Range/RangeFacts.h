//===- RangeFacts.h - Sources of facts about integers -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEFACTS_H
#define MLIR_EXT_RANGE_RANGEFACTS_H

#include "mlir_ext/Range/internal/LinearForm.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OpDefinition.h"

#include <functional>

namespace mlir::ext {
namespace detail {
class Prover;
} // namespace detail

/// A mathematical integer. An `int64_t` converts to one, and it has `+`, `-`,
/// and `*` by a constant; its other members are private to mlir_ext. A fact
/// with a quantity that has overflowed is ignored.
using Quantity = detail::LinearForm;

/// Makes the quantities that facts are stated in. Values count as signed.
class RangeFacts {
public:
  Quantity get(OpFoldResult value);
  SmallVector<Quantity, 2> get(AffineMap map, ValueRange operands);

  /// An unknown that is the same throughout one call of a function, such as
  /// the number of threads.
  Quantity getParameter(StringRef name);

  Quantity multiply(const Quantity &lhs, const Quantity &rhs);
  /// Also states that `divisor` is positive.
  Quantity floorDiv(const Quantity &dividend, const Quantity &divisor);
  Quantity min(ArrayRef<Quantity> quantities);
  Quantity max(ArrayRef<Quantity> quantities);

protected:
  friend class detail::Prover;
  explicit RangeFacts(detail::Prover &prover) : prover(prover) {}

  detail::Prover &prover;
};

/// What holds of one value, wherever it is used.
class ValueFacts : public RangeFacts {
public:
  /// Says what the value is, which makes any other fact needless.
  void setValue(Quantity quantity) { value = std::move(quantity); }

  /// Both bounds are inclusive.
  void addLowerBound(Quantity bound) { lower.push_back(std::move(bound)); }
  void addUpperBound(Quantity bound) { upper.push_back(std::move(bound)); }

  /// The value is `start + k * step` for some k >= 0, and `step` is positive.
  void setSteps(Quantity start, Quantity step) {
    origin = std::move(start);
    stride = std::move(step);
  }

private:
  friend class detail::Prover;
  using RangeFacts::RangeFacts;

  Quantity value = Quantity::unknown();
  Quantity origin = Quantity::unknown();
  Quantity stride;
  SmallVector<Quantity, 2> lower;
  SmallVector<Quantity, 2> upper;
};

/// What holds whenever one region runs.
class GuardFacts : public RangeFacts {
public:
  void assumeNonNegative(Quantity quantity);
  void assumeAnyNonNegative(ArrayRef<Quantity> quantities);

  /// For an `i1`, whose comparisons and logic are followed.
  void assumeCondition(Value condition, bool isTrue);

private:
  friend class detail::Prover;
  using RangeFacts::RangeFacts;

  detail::Constraints constraints;
};

namespace detail {
struct RangeSource {
  std::function<void(Operation *, Value, ValueFacts &)> describeValue;
  std::function<void(Operation *, Region &, GuardFacts &)> describeGuard;
};
void addRangeSource(DialectRegistry &registry, TypeID key, StringRef opName,
                    RangeSource source);
} // namespace detail

/// Has every query call `describe(OpT, Value, ValueFacts &)` for the integer
/// results and block arguments of an `OpT`. It may run on several threads.
template <typename OpT, typename Callback>
void addValueRangeSource(DialectRegistry &registry, Callback describe) {
  static SelfOwningTypeID key;
  detail::addRangeSource(registry, key, OpT::getOperationName(),
                         {[=](Operation *op, Value value, ValueFacts &facts) {
                            describe(cast<OpT>(op), value, facts);
                          },
                          nullptr});
}

/// Has every query inside an `OpT` call `describe(OpT, Region &, GuardFacts
/// &)`.
template <typename OpT, typename Callback>
void addGuardRangeSource(DialectRegistry &registry, Callback describe) {
  static SelfOwningTypeID key;
  detail::addRangeSource(
      registry, key, OpT::getOperationName(),
      {nullptr, [=](Operation *op, Region &region, GuardFacts &facts) {
         describe(cast<OpT>(op), region, facts);
       }});
}

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_RANGEFACTS_H
