//===- Attempt.h - One attempt at a rewrite ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_ATTEMPT_H
#define MLIR_EXT_REWRITE_INTERNAL_ATTEMPT_H

#include "mlir/IR/PatternMatch.h"

#include <string>

namespace mlir::ext::detail {

/// What tries to rewrite an op.
struct Rewrite {
  enum class Kind : uint8_t { Pattern, Fold, Erasure, Constant, Region };

  static Rewrite of(const Pattern &pattern) {
    return {Kind::Pattern, &pattern};
  }
  static Rewrite of(Kind kind, Operation *op) {
    return {kind, op->getName().getAsOpaquePointer()};
  }

  bool operator==(const Rewrite &other) const {
    return kind == other.kind && source == other.source;
  }

  /// Such as "pattern FoldTranspose" or "fold of arith.addi".
  std::string getName() const;

  Kind kind = Kind::Pattern;
  /// The pattern, or else the op's name.
  const void *source = nullptr;
};

/// Hears of each attempt and, as a listener, of the edits in it.
class AttemptObserver : public RewriterBase::Listener {
public:
  virtual void begin(Rewrite rewrite, Operation *op) = 0;
  /// The op may be gone. Failure stops the run.
  virtual LogicalResult end(Rewrite rewrite, bool succeeded) = 0;
  /// The run is over. Failure fails it.
  virtual LogicalResult finish(bool /*wasHalted*/) { return success(); }
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_ATTEMPT_H
