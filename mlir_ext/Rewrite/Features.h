//===- Features.h - Preconditions as bits -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_FEATURES_H
#define MLIR_EXT_REWRITE_FEATURES_H

#include "mlir_ext/Rewrite/Precondition.h"

namespace mlir::ext::detail {

/// The features of an op are the bits of a word, and a precondition holds if it
/// shares a bit with them. The names of producers are hashed, so a precondition
/// can seem to hold when it does not, which only costs an attempt.
struct Features {
  static constexpr uint64_t kConstantOperand = 1;
  static constexpr uint64_t kDynamicShape = 2;
  static constexpr uint64_t kRepeatedOperand = 4;
  static constexpr uint64_t kUnusedResult = 8;
  static constexpr unsigned kNumFixed = 4;
  /// Those that do not come from the producers of its operands.
  static constexpr uint64_t kOwn =
      kDynamicShape | kRepeatedOperand | kUnusedResult;

  static uint64_t of(Precondition precondition) {
    return precondition.alternatives;
  }

  static Precondition never() { return Precondition(0); }

  /// What an op gives to its users.
  static uint64_t ofProducer(OperationName name);
  static uint64_t ofProducer(StringRef opName);

  /// Those of `wanted` and `kOwn` that `op` has.
  static uint64_t findOwn(Operation *op, uint64_t wanted);

  static SmallVector<uint64_t, 2> getDeclared(const Pattern &pattern);
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_FEATURES_H
