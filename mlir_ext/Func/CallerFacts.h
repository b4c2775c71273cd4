//===- CallerFacts.h - What all callers pass to a function ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUNC_CALLERFACTS_H
#define MLIR_EXT_FUNC_CALLERFACTS_H

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangeProver.h"

#include <map>

namespace mlir::ext::detail {

/// Bounds and divisors of the arguments of the private functions that are only
/// called directly. It serves as `RangeOptions::describeArgument`.
///
/// This is no ordinary source, as it reads other functions. That is safe only
/// in a pass that owns the whole symbol table.
class CallerFacts {
public:
  /// Reads the calls in the symbol tables of `root`, and returns whether that
  /// changed what is known.
  bool update(Operation *root, RangeOptions options);

  void operator()(BlockArgument argument, std::optional<int64_t> dimension,
                  ValueFacts &facts) const;

private:
  struct Summary {
    bool operator==(const Summary &other) const {
      return range.lower == other.range.lower &&
             range.upper == other.range.upper && divisor == other.divisor;
    }
    ConstantInterval range;
    int64_t divisor = 0;
  };
  /// The function and its type, the position of the argument, and the
  /// dimension.
  using Key =
      std::tuple<Operation *, const void *, unsigned, std::optional<int64_t>>;

  static Key getKey(BlockArgument argument, std::optional<int64_t> dimension);
  void summarize(RangeProver &prover, BlockArgument argument,
                 std::optional<int64_t> dimension, ArrayRef<Operation *> calls);

  std::map<Key, Summary> summaries;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_FUNC_CALLERFACTS_H
