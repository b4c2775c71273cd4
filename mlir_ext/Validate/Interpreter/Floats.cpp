//===- Floats.cpp - Floats, and how far they may stray --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Floats.h"

#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::ext {
using detail::RunState;
using State = Scalar::State;
using Doubles = SmallVector<double, 3>;

/// As an error bound, this says only that a zero may have either sign.
static constexpr double kTiny = std::numeric_limits<double>::denorm_min();
/// Units in the last place that a loose or inexact op is allowed.
static constexpr double kUnitsAllowed = 8;

static const llvm::fltSemantics &getFormat(Type type) {
  // It spares the search for an interface.
  if (isa<Float32Type>(type))
    return APFloat::IEEEsingle();
  return cast<FloatType>(type).getFloatSemantics();
}

double toDouble(const APInt &bits, Type type) {
  if (type.isF32())
    return bits.bitsToFloat();
  if (type.isF64())
    return bits.bitsToDouble();
  APFloat value(getFormat(type), bits);
  // APFloat converts the NaN of a type without a significand to an infinity.
  if (value.isNaN())
    return NAN;
  bool losesInfo = false;
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                &losesInfo);
  return value.convertToDouble();
}

Scalar fromDouble(double value, Type type, llvm::RoundingMode rounding) {
  if (type.isF64())
    return APInt::doubleToBits(value);
  if (type.isF32() && rounding == APFloat::rmNearestTiesToEven)
    return APInt::floatToBits(static_cast<float>(value));
  const llvm::fltSemantics &format = getFormat(type);
  bool isAbsent =
      (std::isnan(value) && !APFloat::semanticsHasNaN(format)) ||
      (value <= 0 && !APFloat::semanticsHasSignedRepr(format)) ||
      (!APFloat::semanticsHasInf(format) &&
       std::abs(value) > APFloat::getLargest(format).convertToDouble());
  if (isAbsent)
    return {APFloat::getLargest(format).bitcastToAPInt(), State::Arbitrary};
  APFloat rounded(value);
  bool losesInfo = false;
  rounded.convert(format, rounding, &losesInfo);
  return rounded.bitcastToAPInt();
}

bool checkFloatType(Machine &machine, Type type) {
  if (APFloat::getSizeInBits(getFormat(type)) > 64)
    machine.giveUp("arithmetic on floats of over 64 bits");
  return machine.isRunning();
}

static bool breaksRules(double value, const FloatRules &rules) {
  return (rules.noNaNs && std::isnan(value)) ||
         (rules.noInfinities && std::isinf(value));
}

namespace {
struct Operands {
  Operands(ArrayRef<Scalar> scalars, Type type, const FloatRules &rules) {
    for (const Scalar &scalar : scalars) {
      state = std::max(state, scalar.state);
      if (state == State::Poison)
        return;
      double value = values.emplace_back(toDouble(scalar.bits, type));
      // Some of the values that an arbitrary one stands for break the rules.
      if (breaksRules(value, rules) || (scalar.state == State::Arbitrary &&
                                        (rules.noNaNs || rules.noInfinities)))
        breaksFlags = true;
      errors.push_back(value == 0 && rules.noSignedZeros
                           ? std::max(scalar.errorBound, kTiny)
                           : scalar.errorBound);
      hasError |= errors.back() != 0;
    }
  }

  /// Visits each combination of the operands' least and greatest values.
  void forEachCorner(function_ref<void(ArrayRef<double>)> visit) const {
    Doubles corner = values;
    for (unsigned signs = 0; hasError && signs != 1U << values.size();
         ++signs) {
      for (size_t i = 0; i != values.size(); ++i)
        if (errors[i] != 0)
          corner[i] = values[i] + (signs >> i & 1 ? errors[i] : -errors[i]);
      visit(corner);
    }
  }

  /// Whether an operand may be on either side of 0, where functions such as
  /// division have their poles.
  bool straddlesZero() const {
    return llvm::any_of(llvm::zip(values, errors), [](auto operand) {
      return std::get<1>(operand) > kTiny &&
             std::get<1>(operand) >= std::abs(std::get<0>(operand));
    });
  }

  Doubles values;
  Doubles errors;
  State state = State::Defined;
  bool hasError = false;
  bool breaksFlags = false;
};
} // namespace

/// Whether the op gives poison. A rewritten program is judged by the bits that
/// it has, as the flags that it breaks with other bits were in the original
/// too.
static bool givesPoison(Machine &machine, const Operands &in,
                        const FloatRules &rules) {
  if (in.state == State::Poison)
    return true;
  return machine.isOriginal() ? in.breaksFlags
                              : llvm::any_of(in.values, [&](double value) {
                                  return breaksRules(value, rules);
                                });
}

bool isModerate(double value, Type type) {
  const llvm::fltSemantics &format = getFormat(type);
  // As `frexp` has it, and beyond any limit for what is not normal.
  int exponent =
      static_cast<int>(llvm::bit_cast<uint64_t>(value) >> 52 & 0x7FF) - 1022;
  return value == 0 || (exponent <= APFloat::semanticsMaxExponent(format) / 2 &&
                        exponent >= APFloat::semanticsMinExponent(format) / 2);
}

Scalar computeFloat(Machine &machine, ArrayRef<Scalar> operands, Type from,
                    Type to, const FloatRules &rules,
                    function_ref<double(ArrayRef<double>)> compute) {
  if (!checkFloatType(machine, from) || !checkFloatType(machine, to))
    return {};
  Operands in(operands, from, rules);
  if (givesPoison(machine, in, rules))
    return {};
  double exact = compute(in.values);
  Scalar result = fromDouble(exact, to, rules.rounding);
  double value = toDouble(result.bits, to);
  if (breaksRules(value, rules))
    return {};
  result.state = std::max(result.state, in.state);

  const llvm::fltSemantics &format = getFormat(to);
  bool isArbitrary = !rules.isSum && in.straddlesZero();
  // The ends of a wide range say nothing of where a sine goes between them.
  constexpr double widestRange = 0.125;
  isArbitrary |= rules.isInexact && !rules.isSum &&
                 *llvm::max_element(in.errors) > widestRange;
  in.forEachCorner([&](ArrayRef<double> corner) {
    double other = compute(corner);
    if (other == exact || (std::isnan(other) && std::isnan(exact)))
      return;
    isArbitrary |= !std::isfinite(other) || !isModerate(value, to);
    result.errorBound = std::max(result.errorBound, std::abs(other - exact));
  });
  double magnitude = std::abs(value);
  if (rules.isLoose) {
    isArbitrary |= !isModerate(value, to);
    for (double operand : in.values) {
      isArbitrary |= !isModerate(operand, to);
      magnitude += rules.isSum ? std::abs(operand) : 0;
    }
  }
  if (isArbitrary) {
    result.state = State::Arbitrary;
    result.errorBound = 0;
    return result;
  }
  double units = rules.isLoose || rules.isInexact ? kUnitsAllowed
                 : result.errorBound > kTiny      ? 1
                                                  : 0;
  if (units != 0 && std::isfinite(value)) {
    double least = std::ldexp(1.0, APFloat::semanticsMinExponent(format));
    int precision = static_cast<int>(APFloat::semanticsPrecision(format));
    result.errorBound += units * std::ldexp(magnitude + least, 1 - precision);
  }
  if (double narrow = std::abs(value) / 16;
      value != 0 && result.errorBound > narrow) {
    RunState::of(machine).outcome.hadWideError = true;
    if (RunState::of(machine).options.capsErrors)
      result.errorBound = narrow;
  }
  if (value == 0 && (rules.noSignedZeros || in.hasError))
    result.errorBound = std::max(result.errorBound, kTiny);
  return result;
}

Scalar computeFromFloats(Machine &machine, ArrayRef<Scalar> operands, Type type,
                         const FloatRules &rules,
                         function_ref<Scalar(ArrayRef<double>)> compute) {
  if (!checkFloatType(machine, type))
    return {};
  Operands in(operands, type, rules);
  if (givesPoison(machine, in, rules))
    return {};
  Scalar result = compute(in.values);
  result.state = std::max(result.state, in.state);
  // Two floats may be equal though no corners are.
  if (in.hasError && in.values.size() == 2 &&
      std::abs(in.values[0] - in.values[1]) <= in.errors[0] + in.errors[1])
    result.state = std::max(result.state, State::Arbitrary);
  in.forEachCorner([&](ArrayRef<double> corner) {
    Scalar other = compute(corner);
    if (!result.isPoison() && (other.isPoison() || other.bits != result.bits))
      result.state = State::Arbitrary;
  });
  return result;
}

void mapFloats(Machine &machine, Value result, const FloatRules &rules,
               function_ref<double(ArrayRef<double>)> compute) {
  Type from = getElementTypeOrSelf(result.getDefiningOp()->getOperand(0));
  machine.mapElements(result, [&](ArrayRef<Scalar> in) {
    return computeFloat(machine, in, from, getElementTypeOrSelf(result), rules,
                        compute);
  });
}

Scalar multiplyAdd(Machine &machine, ArrayRef<Scalar> operands, Type type,
                   FloatRules rules) {
  rules.isSum = true;
  rules.isLoose |= machine.isReducing();
  // A narrower type is rounded twice, first to a double.
  rules.isInexact = !type.isF32() && !type.isF64();
  return computeFloat(
      machine, operands, type, type, rules, [&](ArrayRef<double> x) -> double {
        if (!type.isF32() || llvm::any_of(operands, [](const Scalar &operand) {
              return operand.errorBound != 0;
            }))
          return std::fma(x[0], x[1], x[2]);
        return std::fmaf(static_cast<float>(x[0]), static_cast<float>(x[1]),
                         static_cast<float>(x[2]));
      });
}

std::array<Scalar, 2> splitComplex(const Scalar &complex) {
  std::array<Scalar, 2> parts = {complex, complex};
  unsigned width = complex.bits.getBitWidth() / 2;
  for (unsigned i = 0; i != 2 && !complex.isPoison(); ++i)
    parts[i].bits = complex.bits.extractBits(width, i * width);
  return parts;
}

Scalar joinComplex(const Scalar &real, const Scalar &imaginary) {
  Scalar complex(imaginary.bits.concat(real.bits),
                 std::max(real.state, imaginary.state));
  complex.errorBound = std::max(real.errorBound, imaginary.errorBound);
  return complex;
}

int64_t getOrdinal(const APInt &bits) {
  APInt magnitude = bits;
  magnitude.clearSignBit();
  auto number = static_cast<int64_t>(magnitude.getLimitedValue(INT64_MAX));
  return bits.isNegative() ? -number : number;
}

Scalar exposeBits(Scalar scalar, Type type) {
  if (scalar.state == State::Defined && isa<FloatType>(type) &&
      (scalar.errorBound != 0 || std::isnan(toDouble(scalar.bits, type))))
    scalar.state = State::Arbitrary;
  scalar.errorBound = 0;
  return scalar;
}

} // namespace mlir::ext
