//===- Precondition.h - What a pattern needs to match -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_PRECONDITION_H
#define MLIR_EXT_REWRITE_PRECONDITION_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext {
namespace detail {
struct Features;
} // namespace detail

/// Something cheap to check about an op, without which a pattern cannot match
/// it. Our drivers check it in the pattern's place, once for all patterns.
class Precondition {
public:
  /// Some operand is the result of a constant.
  static Precondition constantOperand();

  /// Some operand or result has a shaped type that is not wholly static.
  static Precondition dynamicShape();

  /// Two operands are the same value.
  static Precondition repeatedOperand();

  /// Some result has no use.
  static Precondition unusedResult();

  /// Some operand is a result of an op with that name.
  static Precondition operandFrom(StringRef opName);
  template <typename OpT>
  static Precondition operandFrom() {
    return operandFrom(OpT::getOperationName());
  }

  /// Holds where either does.
  Precondition operator|(Precondition other) const {
    return Precondition(alternatives | other.alternatives);
  }

private:
  friend struct detail::Features;
  explicit Precondition(uint64_t alternatives) : alternatives(alternatives) {}

  uint64_t alternatives;
};

/// Declares that `pattern` fails on every op that lacks `precondition`. Call it
/// in the pattern's constructor, once for each thing that it needs. The pattern
/// still has to check for itself, as a driver may call it all the same.
/// `DriverConfig::checkPredictions` tests the declaration.
void addPrecondition(Pattern &pattern, Precondition precondition);

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_PRECONDITION_H
