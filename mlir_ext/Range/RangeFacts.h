//===- RangeFacts.h - Sources of facts about integers -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEFACTS_H
#define MLIR_EXT_RANGE_RANGEFACTS_H

#include "mlir_ext/Range/RangeQueries.h"
#include "mlir_ext/Support/CallbackKey.h"

#include "mlir/IR/DialectRegistry.h"

#include <functional>

namespace mlir::ext {
namespace detail {
struct Description;
} // namespace detail

/// Makes the quantities that facts are stated in, and answers questions about
/// the operands of the op that is being described.
class RangeFacts : public RangeQueries {
protected:
  friend class detail::Prover;
  explicit RangeFacts(detail::Prover &prover)
      : RangeQueries(prover, /*statesFacts=*/true) {}
};

/// What holds of one value, whenever it has been computed and is not poison.
///
/// The prover uses the facts only there, so they may contradict each other
/// where the value is not computed. They may mention any value. One that may be
/// poison, or stands in a branch that did not run, counts as some number of
/// which nothing is known.
class ValueFacts : public RangeFacts {
public:
  /// Says what the value is, which makes any other fact needless.
  void setValue(const Quantity &quantity);

  /// The value is one of `options`. The others may be poison, or may stand in a
  /// branch that did not run.
  void setOneOf(ArrayRef<Quantity> options);

  /// The same for two options, of which `condition`, an `i1`, picks one.
  void setChoice(Value condition, const Quantity &ifTrue,
                 const Quantity &ifFalse);
  /// Both bounds are inclusive.
  void addLowerBound(const Quantity &bound);
  void addUpperBound(const Quantity &bound);

  /// The value is `start + k * step` for some k >= 0, and `step` is positive.
  void setSteps(const Quantity &start, const Quantity &step);
  /// For a value of any sign. It has no effect beside `setSteps`.
  void setMultipleOf(int64_t divisor);

private:
  friend class detail::Prover;
  ValueFacts(detail::Prover &prover, detail::Description &description)
      : RangeFacts(prover), description(description) {}

  detail::Description &description;
};

/// What holds whenever one region runs, after one op, or along one branch.
class GuardFacts : public RangeFacts {
public:
  void assumeNonNegative(const Quantity &quantity);
  void assumeAnyNonNegative(ArrayRef<Quantity> quantities);

  void assumeEqual(const Quantity &lhs, const Quantity &rhs) {
    assumeNonNegative(lhs - rhs);
    assumeNonNegative(rhs - lhs);
  }
  void assumeUnequal(const Quantity &lhs, const Quantity &rhs);
  /// For an `i1`, whose comparisons and logic are followed.
  void assumeCondition(Value condition, bool isTrue);

private:
  friend class detail::Prover;
  explicit GuardFacts(detail::Prover &prover) : RangeFacts(prover) {}

  detail::Constraints constraints;
};

namespace detail {
/// Has one of its callbacks.
struct RangeSource {
  std::function<void(Operation *, Value, ValueFacts &)> describeValue;
  std::function<void(Operation *, Value, int64_t, ValueFacts &)> describeSize;
  std::function<void(Operation *, Region &, GuardFacts &)> describeGuard;
  std::function<void(Operation *, GuardFacts &)> describeAssumption;
  std::function<void(Operation *, unsigned, GuardFacts &)> describeBranch;
};

void addRangeSource(DialectRegistry &registry, StringRef opName, StringRef key,
                    RangeSource source);

template <typename OpT, typename Member, typename Callback>
void addRangeSource(DialectRegistry &registry, Member RangeSource::*member,
                    Callback describe, StringRef name) {
  std::string key = getCallbackKey(describe, name);
  RangeSource source;
  source.*member = [describe = std::move(describe)](Operation *op,
                                                    auto &&...arguments) {
    describe(cast<OpT>(op), arguments...);
  };
  addRangeSource(registry, OpT::getOperationName(), key, std::move(source));
}
} // namespace detail

// An op can have any number of sources, which may run on several threads. To
// add the same function or lambda again has no effect. A callback that cannot
// be compared, such as a `std::function`, gets that from a `name`.

/// Has every query call `describe(OpT, Value, ValueFacts &)` for the integer
/// results and block arguments of an `OpT`.
template <typename OpT, typename Callback>
void addValueRangeSource(DialectRegistry &registry, Callback describe,
                         StringRef name = {}) {
  detail::addRangeSource<OpT>(registry, &detail::RangeSource::describeValue,
                              std::move(describe), name);
}

/// The same for the ops called `opName`, whose dialect need not be linked. The
/// name must outlive the context.
template <typename Callback>
void addValueRangeSource(DialectRegistry &registry, StringRef opName,
                         Callback describe) {
  detail::addRangeSource(registry, opName, detail::getCallbackKey(describe, {}),
                         {describe, {}, {}, {}, {}});
}

/// Has every query call `describe(OpT, Value, int64_t dimension, ValueFacts &)`
/// for the dynamic sizes of the shaped results and block arguments of an `OpT`.
template <typename OpT, typename Callback>
void addSizeRangeSource(DialectRegistry &registry, Callback describe,
                        StringRef name = {}) {
  detail::addRangeSource<OpT>(registry, &detail::RangeSource::describeSize,
                              std::move(describe), name);
}

/// Has every query inside an `OpT` call `describe(OpT, Region &, GuardFacts
/// &)`.
template <typename OpT, typename Callback>
void addGuardRangeSource(DialectRegistry &registry, Callback describe,
                         StringRef name = {}) {
  detail::addRangeSource<OpT>(registry, &detail::RangeSource::describeGuard,
                              std::move(describe), name);
}

/// Has every query that an `OpT` dominates call `describe(OpT, GuardFacts &)`,
/// for what holds once the op has run, as after an assertion.
template <typename OpT, typename Callback>
void addAssumptionRangeSource(DialectRegistry &registry, Callback describe,
                              StringRef name = {}) {
  detail::addRangeSource<OpT>(registry,
                              &detail::RangeSource::describeAssumption,
                              std::move(describe), name);
}

/// Has every query that is reached only through one edge of the terminator
/// `OpT` call `describe(OpT, unsigned successor, GuardFacts &)`.
template <typename OpT, typename Callback>
void addBranchRangeSource(DialectRegistry &registry, Callback describe,
                          StringRef name = {}) {
  detail::addRangeSource<OpT>(registry, &detail::RangeSource::describeBranch,
                              std::move(describe), name);
}

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_RANGEFACTS_H
