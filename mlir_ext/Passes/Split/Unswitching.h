//===- Unswitching.h - Tests a fixed condition before its loop --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_UNSWITCHING_H
#define MLIR_EXT_PASSES_SPLIT_UNSWITCHING_H

#include "mlir_ext/Range/RangeQueries.h"

#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// A guard's condition, or a part of it, that is the same in all iterations.
struct FixedCondition {
  /// To branch on poison is undefined, so it matters where the test stands.
  enum class Place : uint8_t {
    BeforeLoop,
    /// Before the loop, but only if that runs.
    IfLoopRuns,
    /// Where the first iteration has it, since the program may end earlier.
    InFirstIteration,
  };

  /// How many more copies of the loop's body it takes.
  int64_t getNumCopies() const {
    return place == Place::InFirstIteration ? 3 : 1;
  }

  Operation *guard;
  /// The `i1` of an `scf.if`, or else the operands of `constraints`.
  SmallVector<Value, 2> inputs;
  IntegerSet constraints = {};
  Place place = Place::BeforeLoop;
};

std::optional<FixedCondition> findFixedCondition(RangeQueries &prover,
                                                 Operation *loop);

///   for { a; if %c { b } }  ->  if %c { for { a; b } } else { for { a } }
///
/// `loop` becomes the first of the two. The guards in them are left to the
/// range patterns.
void unswitch(RewriterBase &rewriter, Operation *loop,
              const FixedCondition &condition);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_UNSWITCHING_H
