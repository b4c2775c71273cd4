//===- RangeProver.h - Questions about integers -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEPROVER_H
#define MLIR_EXT_RANGE_RANGEPROVER_H

#include "mlir/IR/PatternMatch.h"

#include <memory>
#include <optional>

namespace mlir::ext {
namespace detail {
class Prover;
} // namespace detail

class RangeProver;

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
  /// afresh at each op. They then serve one thread.
  RangeProver *prover = nullptr;
};

/// Answers from the fact sources that are attached to the IR's dialects, and
/// remembers what they said. It serves one thread.
class RangeProver {
public:
  explicit RangeProver(const RangeOptions &options = {});
  ~RangeProver();

  /// Whether `lhs <= rhs`, as signed integers, whenever `at` runs. Both have to
  /// be available there.
  bool proveLessOrEqual(Operation *at, OpFoldResult lhs, OpFoldResult rhs);

  /// The constant that `value` is whenever `at` runs.
  std::optional<int64_t> getConstant(Operation *at, Value value);

  /// Has to hear of every erasure for as long as the prover is used. An edit
  /// that changes what a value holds needs a new prover.
  RewriterBase::Listener *getListener();

private:
  friend class detail::Prover;
  std::unique_ptr<detail::Prover> impl;
};

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_RANGEPROVER_H
