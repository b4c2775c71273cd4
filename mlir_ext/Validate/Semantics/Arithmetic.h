//===- Arithmetic.h - Operators that dialects share -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_ARITHMETIC_H
#define MLIR_EXT_VALIDATE_SEMANTICS_ARITHMETIC_H

#include "mlir_ext/Validate/Floats.h"

namespace mlir::ext::detail {

/// `Add`, `Sub` and `Mul` take integers or floats.
enum class Operator : uint8_t {
  Add,
  Sub,
  Mul,
  DivS,
  DivU,
  CeilDivS,
  CeilDivU,
  FloorDivS,
  RemS,
  RemU,
  And,
  Or,
  Xor,
  Shl,
  ShrS,
  ShrU,
  MinS,
  MinU,
  MaxS,
  MaxU,
  DivF,
  RemF,
  MinNum,
  MaxNum,
  Minimum,
  Maximum,
  /// Gives its second operand.
  Assign
};

/// What makes an integer op poison.
struct IntegerRules {
  bool noSignedWrap = false;
  bool noUnsignedWrap = false;
  bool isExact = false;
  /// The operands of an `or` have no bit in common.
  bool isDisjoint = false;
  /// For a cast.
  bool isNonNegative = false;
};

Scalar computeInteger(Machine &machine, Operator kind, const Scalar &lhs,
                      const Scalar &rhs, IntegerRules rules = {});

/// For integers without flags, and for floats.
Scalar combine(Machine &machine, Operator kind, Type type, const Scalar &lhs,
               const Scalar &rhs, FloatRules rules = {});

/// The operator of a kind of reduction, as arith, vector or gpu spell it.
Operator getCombiner(StringRef kind);

/// What a reduction of nothing gives.
Scalar getIdentity(Machine &machine, Operator kind, Type type);

/// `predicate` is such as "eq" or "ult".
Scalar compareIntegers(StringRef predicate, const Scalar &lhs,
                       const Scalar &rhs);

/// `predicate` is such as "oeq" or "true".
Scalar compareFloats(Machine &machine, StringRef predicate, const Scalar &lhs,
                     const Scalar &rhs, Type type,
                     const FloatRules &rules = {});
/// Tells the search that an op turns on the order of two integers or floats.
void noteOperands(Machine &machine, const Scalar &lhs, const Scalar &rhs,
                  Type type, StringRef predicate = "slt", unsigned slot = 0);

/// Extends or truncates.
Scalar resize(const Scalar &scalar, unsigned width, bool isSigned);

/// Poison in the operand that is not picked is dropped.
Scalar select(const Scalar &condition, const Scalar &ifTrue,
              const Scalar &ifFalse);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_SEMANTICS_ARITHMETIC_H
