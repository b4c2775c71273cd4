//===- Arithmetic.cpp - Operators that dialects share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Arithmetic.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace mlir::ext::detail {
using State = Scalar::State;

static bool isSignedDivision(Operator kind) {
  return kind == Operator::DivS || kind == Operator::CeilDivS ||
         kind == Operator::FloorDivS || kind == Operator::RemS;
}

static Scalar divide(Machine &machine, Operator kind, const APInt &lhs,
                     const APInt &rhs, IntegerRules rules) {
  bool isSigned = isSignedDivision(kind);
  if (!machine.require(!isSigned || !lhs.isMinSignedValue() || !rhs.isAllOnes(),
                       "a division overflows"))
    return {};
  APInt remainder = isSigned ? lhs.srem(rhs) : lhs.urem(rhs);
  if (kind == Operator::RemS || kind == Operator::RemU)
    return remainder;
  APInt quotient = isSigned ? lhs.sdiv(rhs) : lhs.udiv(rhs);
  if (remainder.isZero())
    return quotient;
  bool isNegative = isSigned && lhs.isNegative() != rhs.isNegative();
  if (kind == Operator::FloorDivS && isNegative)
    return quotient - 1;
  if ((kind == Operator::CeilDivS || kind == Operator::CeilDivU) && !isNegative)
    return quotient + 1;
  return rules.isExact ? Scalar() : quotient;
}

static Scalar shift(Operator kind, const APInt &lhs, const APInt &rhs,
                    IntegerRules rules) {
  if (rhs.uge(lhs.getBitWidth()))
    return {};
  if (kind != Operator::Shl) {
    APInt result = kind == Operator::ShrS ? lhs.ashr(rhs) : lhs.lshr(rhs);
    return rules.isExact && result.shl(rhs) != lhs ? Scalar() : result;
  }
  APInt result = lhs.shl(rhs);
  if ((rules.noSignedWrap && result.ashr(rhs) != lhs) ||
      (rules.noUnsignedWrap && result.lshr(rhs) != lhs))
    return {};
  return result;
}

static Scalar computeWrapping(Operator kind, const APInt &lhs, const APInt &rhs,
                              IntegerRules rules) {
  auto apply = [kind](const APInt &a, const APInt &b) {
    return kind == Operator::Add   ? a + b
           : kind == Operator::Sub ? a - b
                                   : a * b;
  };
  APInt result = apply(lhs, rhs);
  bool wrapsSigned = false;
  bool wrapsUnsigned = false;
  if (rules.noSignedWrap)
    (void)(kind == Operator::Add   ? lhs.sadd_ov(rhs, wrapsSigned)
           : kind == Operator::Sub ? lhs.ssub_ov(rhs, wrapsSigned)
                                   : lhs.smul_ov(rhs, wrapsSigned));
  if (rules.noUnsignedWrap)
    (void)(kind == Operator::Add   ? lhs.uadd_ov(rhs, wrapsUnsigned)
           : kind == Operator::Sub ? lhs.usub_ov(rhs, wrapsUnsigned)
                                   : lhs.umul_ov(rhs, wrapsUnsigned));
  return wrapsSigned || wrapsUnsigned ? Scalar() : result;
}

static bool isDivision(Operator kind) {
  return kind >= Operator::DivS && kind <= Operator::RemU;
}

static Scalar computeDefined(Machine &machine, Operator kind, const APInt &lhs,
                             const APInt &rhs, IntegerRules rules) {
  switch (kind) {
  case Operator::Add:
  case Operator::Sub:
  case Operator::Mul:
    return computeWrapping(kind, lhs, rhs, rules);
  case Operator::And:
    return lhs & rhs;
  case Operator::Or:
    return rules.isDisjoint && lhs.intersects(rhs) ? Scalar() : lhs | rhs;
  case Operator::Xor:
    return lhs ^ rhs;
  case Operator::Shl:
  case Operator::ShrS:
  case Operator::ShrU:
    return shift(kind, lhs, rhs, rules);
  case Operator::MinS:
    return lhs.slt(rhs) ? lhs : rhs;
  case Operator::MinU:
    return lhs.ult(rhs) ? lhs : rhs;
  case Operator::MaxS:
    return lhs.sgt(rhs) ? lhs : rhs;
  case Operator::MaxU:
    return lhs.ugt(rhs) ? lhs : rhs;
  default:
    if (isDivision(kind))
      return divide(machine, kind, lhs, rhs, rules);
    machine.giveUp("a float operator on integers");
    return {};
  }
}

/// The bits of an integer that are the same whatever an arbitrary value is.
static APInt getDefinedBits(const Scalar &scalar) {
  unsigned width = scalar.bits.getBitWidth();
  return scalar.state == State::Defined
             ? APInt::getAllOnes(width)
             : APInt(32, scalar.definedBits).zextOrTrunc(width);
}

static void setDefinedBits(Scalar &arbitrary, const APInt &bits) {
  if (bits.isAllOnes())
    arbitrary.state = State::Defined;
  else
    arbitrary.definedBits = bits.zextOrTrunc(32).getZExtValue();
}

/// Masks and shifts are how code sets a part of a word of fresh memory.
static APInt findDefinedBits(Operator kind, const Scalar &lhs,
                             const Scalar &rhs) {
  APInt left = getDefinedBits(lhs);
  APInt right = getDefinedBits(rhs);
  APInt none = APInt::getZero(left.getBitWidth());
  switch (kind) {
  case Operator::And:
    return (left & right) | (left & ~lhs.bits) | (right & ~rhs.bits);
  case Operator::Or:
    return (left & right) | (left & lhs.bits) | (right & rhs.bits);
  case Operator::Xor:
    return left & right;
  case Operator::Mul:
    return (left & ~lhs.bits).isAllOnes() || (right & ~rhs.bits).isAllOnes()
               ? ~none
               : none;
  case Operator::Shl:
    return right.isAllOnes() ? ~(~left).shl(rhs.bits) : none;
  case Operator::ShrU:
    return right.isAllOnes() ? ~(~left).lshr(rhs.bits) : none;
  case Operator::ShrS:
    return right.isAllOnes() ? left.ashr(rhs.bits) : none;
  default:
    return none;
  }
}

void noteOperands(Machine &machine, const Scalar &lhs, const Scalar &rhs,
                  Type type, StringRef predicate, unsigned slot) {
  unsigned width = lhs.bits.getBitWidth();
  if (lhs.state != State::Defined || rhs.state != State::Defined ||
      width > 64 || width == 1)
    return;
  bool isFloat = isa_and_present<FloatType>(type);
  auto getNumber = [&](const APInt &bits) {
    return isFloat               ? Wide{getOrdinal(bits)}
           : predicate[0] == 'u' ? Wide{bits.getZExtValue()}
                                 : Wide{bits.getSExtValue()};
  };
  machine.noteComparison({getNumber(lhs.bits), getNumber(rhs.bits), slot, width,
                          !isFloat && predicate.size() == 2});
}

Scalar computeInteger(Machine &machine, Operator kind, const Scalar &lhs,
                      const Scalar &rhs, IntegerRules rules) {
  if (isDivision(kind)) {
    Scalar isZero(APInt(1, rhs.bits.isZero()), rhs.state);
    if (!machine.require(machine.decide(isZero) == 0, "it divides by zero"))
      return {};
    // Poison may become the one dividend that overflows.
    machine.require(lhs.state == State::Defined || !isSignedDivision(kind) ||
                        !rhs.bits.isAllOnes() || !machine.isOriginal(),
                    "a division may overflow");
  }
  if (lhs.isPoison() || rhs.isPoison())
    return {};
  if (kind >= Operator::MinS && kind <= Operator::MaxU)
    noteOperands(machine, lhs, rhs, nullptr,
                 kind == Operator::MinU || kind == Operator::MaxU ? "ult"
                                                                  : "slt");
  Scalar result = computeDefined(machine, kind, lhs.bits, rhs.bits, rules);
  result.state = std::max({result.state, lhs.state, rhs.state});
  // Other bits in place of the arbitrary ones might have made it poison.
  bool mayBePoison = rules.noSignedWrap || rules.noUnsignedWrap ||
                     rules.isExact || rules.isDisjoint ||
                     (kind >= Operator::Shl && kind <= Operator::ShrU &&
                      rhs.state == State::Arbitrary);
  if (result.state == State::Arbitrary && mayBePoison && machine.isOriginal())
    return {};
  if (result.state == State::Arbitrary)
    setDefinedBits(result, findDefinedBits(kind, lhs, rhs));
  return result;
}

static double pickExtreme(Operator kind, double lhs, double rhs) {
  bool skipsNaN = kind == Operator::MinNum || kind == Operator::MaxNum;
  if (std::isnan(lhs) || std::isnan(rhs))
    return std::isnan(lhs) == skipsNaN ? rhs : lhs;
  bool isLess = lhs == rhs ? std::signbit(lhs) : lhs < rhs;
  bool wantsLess = kind == Operator::MinNum || kind == Operator::Minimum;
  return isLess == wantsLess ? lhs : rhs;
}

static double computeDouble(Operator kind, double lhs, double rhs) {
  switch (kind) {
  case Operator::Add:
    return lhs + rhs;
  case Operator::Sub:
    return lhs - rhs;
  case Operator::Mul:
    return lhs * rhs;
  case Operator::DivF:
    return lhs / rhs;
  case Operator::RemF:
    return std::fmod(lhs, rhs);
  default:
    return pickExtreme(kind, lhs, rhs);
  }
}

Scalar combine(Machine &machine, Operator kind, Type type, const Scalar &lhs,
               const Scalar &rhs, FloatRules rules) {
  if (kind == Operator::Assign)
    return rhs;
  if (!isa<FloatType>(type))
    return computeInteger(machine, kind, lhs, rhs);
  rules.isSum = kind == Operator::Add || kind == Operator::Sub;
  if (rules.isSum || kind == Operator::Mul)
    rules.isLoose |= machine.isReducing();
  if (kind >= Operator::MinNum)
    noteOperands(machine, lhs, rhs, type);
  // These two may give either of two zeros.
  if ((kind == Operator::MinNum || kind == Operator::MaxNum) &&
      !lhs.isPoison() && !rhs.isPoison() && lhs.bits != rhs.bits)
    rules.noSignedZeros |= toDouble(lhs.bits, type) == toDouble(rhs.bits, type);
  Scalar result = computeFloat(
      machine, {lhs, rhs}, type, type, rules,
      [kind](ArrayRef<double> x) { return computeDouble(kind, x[0], x[1]); });
  // A remainder jumps, so its corners say nothing.
  if (kind == Operator::RemF && (lhs.errorBound != 0 || rhs.errorBound != 0))
    result.state = std::max(result.state, State::Arbitrary);
  return result;
}

Operator getCombiner(StringRef kind) {
  static const llvm::StringMap<Operator> combiners = {
      {"add", Operator::Add},
      {"addi", Operator::Add},
      {"addf", Operator::Add},
      {"mul", Operator::Mul},
      {"muli", Operator::Mul},
      {"mulf", Operator::Mul},
      {"and", Operator::And},
      {"andi", Operator::And},
      {"or", Operator::Or},
      {"ori", Operator::Or},
      {"xor", Operator::Xor},
      {"xori", Operator::Xor},
      {"mins", Operator::MinS},
      {"minsi", Operator::MinS},
      {"minu", Operator::MinU},
      {"minui", Operator::MinU},
      {"maxs", Operator::MaxS},
      {"maxsi", Operator::MaxS},
      {"maxu", Operator::MaxU},
      {"maxui", Operator::MaxU},
      {"minnumf", Operator::MinNum},
      {"maxnumf", Operator::MaxNum},
      {"minimumf", Operator::Minimum},
      {"maximumf", Operator::Maximum},
      {"assign", Operator::Assign}};
  return combiners.at(kind);
}

Scalar getIdentity(Machine &machine, Operator kind, Type type) {
  unsigned width = machine.getWidth(type);
  bool isFloat = isa<FloatType>(type);
  switch (kind) {
  case Operator::Mul:
    return isFloat ? fromDouble(1, type) : APInt(width, 1);
  case Operator::And:
  case Operator::MinU:
    return APInt::getAllOnes(width);
  case Operator::MinS:
    return APInt::getSignedMaxValue(width);
  case Operator::MaxS:
    return APInt::getSignedMinValue(width);
  case Operator::Minimum:
    return fromDouble(HUGE_VAL, type);
  case Operator::Maximum:
    return fromDouble(-HUGE_VAL, type);
  case Operator::MinNum:
  case Operator::MaxNum:
    return fromDouble(NAN, type);
  case Operator::Assign:
    return {};
  default:
    return APInt::getZero(width);
  }
}

Scalar compareIntegers(StringRef predicate, const Scalar &lhs,
                       const Scalar &rhs) {
  if (lhs.isPoison() || rhs.isPoison())
    return {};
  bool isLess =
      predicate[0] == 'u' ? lhs.bits.ult(rhs.bits) : lhs.bits.slt(rhs.bits);
  bool holds =
      lhs.bits == rhs.bits
          ? predicate == "eq" || (predicate != "ne" && predicate[2] == 'e')
          : predicate == "ne" || predicate[1] == (isLess ? 'l' : 'g');
  return {APInt(1, holds), std::max(lhs.state, rhs.state)};
}

static bool compareDoubles(StringRef predicate, double lhs, double rhs) {
  if (predicate == "true" || predicate == "false")
    return predicate == "true";
  if (std::isnan(lhs) || std::isnan(rhs))
    return predicate.front() == 'u';
  StringRef relation = predicate.drop_front();
  if (relation == "rd" || relation == "no")
    return relation == "rd";
  if (lhs == rhs)
    return relation == "eq" || relation == "le" || relation == "ge";
  return relation == "ne" || relation.front() == (lhs < rhs ? 'l' : 'g');
}

Scalar compareFloats(Machine &machine, StringRef predicate, const Scalar &lhs,
                     const Scalar &rhs, Type type, const FloatRules &rules) {
  noteOperands(machine, lhs, rhs, type);
  return computeFromFloats(
      machine, {lhs, rhs}, type, rules, [&](ArrayRef<double> x) -> Scalar {
        return APInt(1, compareDoubles(predicate, x[0], x[1]));
      });
}

Scalar resize(const Scalar &scalar, unsigned width, bool isSigned) {
  Scalar result(isSigned ? scalar.bits.sextOrTrunc(width)
                         : scalar.bits.zextOrTrunc(width),
                scalar.state);
  if (scalar.state == State::Arbitrary)
    setDefinedBits(result, isSigned
                               ? getDefinedBits(scalar).sextOrTrunc(width)
                               : ~(~getDefinedBits(scalar)).zextOrTrunc(width));
  return result;
}

Scalar select(const Scalar &condition, const Scalar &ifTrue,
              const Scalar &ifFalse) {
  Scalar result = condition.bits.isZero() ? ifFalse : ifTrue;
  result.state = std::max(result.state, condition.state);
  if (condition.state != State::Defined)
    result.definedBits = 0;
  return result;
}

} // namespace mlir::ext::detail
