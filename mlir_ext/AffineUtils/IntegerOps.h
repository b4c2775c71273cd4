//===- IntegerOps.h - One view of arith and index ops -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_INTEGEROPS_H
#define MLIR_EXT_AFFINEUTILS_INTEGEROPS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {

/// What an op of the `arith` or the `index` dialect computes.
enum class IntegerOp : uint8_t {
  None,
  Add,
  Sub,
  Mul,
  ShiftLeft,
  ShiftRightSigned,
  ShiftRightUnsigned,
  DivSigned,
  DivUnsigned,
  FloorDivSigned,
  CeilDivSigned,
  CeilDivUnsigned,
  RemSigned,
  RemUnsigned,
  And,
  Or,
  Xor,
  MinSigned,
  MaxSigned,
  MinUnsigned,
  MaxUnsigned,
  /// Extends by the sign, or truncates.
  CastSigned,
  /// Extends by zeros, or truncates.
  CastUnsigned,
  Compare,
};

/// `op` may be null.
IntegerOp classify(Operation *op);

inline bool isBitwise(IntegerOp kind) {
  return kind == IntegerOp::And || kind == IntegerOp::Or ||
         kind == IntegerOp::Xor;
}

inline bool isDivisionOrRemainder(IntegerOp kind) {
  return IntegerOp::DivSigned <= kind && kind <= IntegerOp::RemUnsigned;
}

inline bool isMax(IntegerOp kind) {
  return kind == IntegerOp::MaxSigned || kind == IntegerOp::MaxUnsigned;
}

inline bool isMinOrMax(IntegerOp kind) {
  return isMax(kind) || kind == IntegerOp::MinSigned ||
         kind == IntegerOp::MinUnsigned;
}

inline bool isUnsignedMinOrMax(IntegerOp kind) {
  return kind == IntegerOp::MinUnsigned || kind == IntegerOp::MaxUnsigned;
}

/// Whether `op` is a constant, a `select`, or integer arithmetic that no
/// operand makes undefined.
bool isTotalArithmetic(Operation *op);

arith::CmpIPredicate getPredicate(Operation *compare);

/// The comparisons that `condition` is a conjunction of, as far as a look at
/// `maxParts` values shows them.
SmallVector<Operation *> findConjoinedComparisons(Value condition,
                                                  size_t maxParts);

/// Whether a flag makes the result of `op` poison where it would wrap.
bool hasNoSignedWrap(Operation *op);

/// A constant of the type of the result of `op`, from the same dialect.
Value buildConstantLike(OpBuilder &builder, Operation *op, int64_t number);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_INTEGEROPS_H
