//===- RangeProver.h - Questions about integers -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEPROVER_H
#define MLIR_EXT_RANGE_RANGEPROVER_H

#include "mlir_ext/Range/RangeQueries.h"

#include "mlir/IR/PatternMatch.h"

#include <functional>
#include <memory>

namespace mlir::ext {

class RangeProver;
class ValueFacts;

/// For a prover, and for the patterns that ask one.
struct RangeOptions {
  /// Operations on constraints for one question.
  unsigned budget = 20000;

  /// Takes `arith` ops on `index` never to wrap, as upstream does.
  bool assumeNoWrap = false;

  /// Lets the loop patterns inline a loop or dimension that runs exactly once.
  bool promoteSingleIter = false;

  /// Lets the loop patterns turn a loop that runs at most once into an `if`.
  bool convertAtMostOnce = false;

  /// If set, patterns share what this prover has learnt instead of starting
  /// afresh at each op. They then serve one thread, and the driver needs the
  /// prover's listener.
  RangeProver *prover = nullptr;

  /// How many values the prover may look at to learn about one. Keep it low for
  /// a prover that answers only one question.
  unsigned reach = 1024;
  /// If set, adds to what is known of an argument of a function, or of its size
  /// along a dimension. It is for facts that hold only in one run of a pass.
  std::function<void(BlockArgument, std::optional<int64_t> dimension,
                     ValueFacts &)>
      describeArgument = nullptr;
};

/// Answers from the fact sources that are attached to the IR's dialects, and
/// remembers what they said. It serves one thread.
class RangeProver : public RangeQueries {
public:
  explicit RangeProver(const RangeOptions &options = {});

  /// Describes a value, or returns false to leave it to arithmetic.
  using SoleSource = std::function<bool(Value, ValueFacts &)>;

  /// A prover that consults `source` in place of all attached ones.
  RangeProver(const RangeOptions &options, SoleSource source);
  ~RangeProver();

  using RangeQueries::getConstant;
  using RangeQueries::proveLessOrEqual;

  /// The same for values, which have to be available at `at`.
  bool proveLessOrEqual(Operation *at, OpFoldResult lhs, OpFoldResult rhs);
  std::optional<int64_t> getConstant(Operation *at, Value value);

  /// Has to hear of every edit for as long as the prover is used. That is
  /// enough for rewrites that erase, move or replace ops, and for those that
  /// edit one in place but leave what each value holds.
  RewriterBase::Listener *getListener();

  /// Call after an edit that changes what the results of `op`, or the values in
  /// it, hold. It forgets these and all that is computed from them.
  void invalidate(Operation *op);

  /// Cheaper, for when the ops after `op` hold what they did, as after a loop
  /// has been cut into pieces.
  void invalidateWithin(Operation *op);

  /// Cheaper still, for when `value` changes but everything else holds what it
  /// did, as after the induction variable of a loop is rescaled.
  void invalidate(Value value);

  /// Forgets all IR, which also ends the life of its quantities.
  void clear();

private:
  explicit RangeProver(std::unique_ptr<detail::Prover> impl);

  std::unique_ptr<detail::Prover> impl;
};

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_RANGEPROVER_H
