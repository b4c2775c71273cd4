//===- Math.cpp - What the math ops do ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

#include <cmath>

namespace mlir::ext::detail {
using Scalars = ArrayRef<Scalar>;
using Doubles = ArrayRef<double>;
using Function = double (*)(double);

static FloatRules getInexactRules(Operation *op) {
  FloatRules rules = getFloatRules(op);
  rules.isInexact = true;
  return rules;
}

static void defineFunctions(DialectRegistry &registry) {
  using Named = std::pair<StringLiteral, Function>;
  static const Named exact[] = {
      {"math.absf", std::fabs},   {"math.ceil", std::ceil},
      {"math.floor", std::floor}, {"math.round", std::round},
      {"math.trunc", std::trunc}, {"math.roundeven", std::nearbyint},
      {"math.sqrt", std::sqrt}};
  static const Named inexact[] = {
      {"math.acos", std::acos},
      {"math.acosh", std::acosh},
      {"math.asin", std::asin},
      {"math.asinh", std::asinh},
      {"math.atan", std::atan},
      {"math.atanh", std::atanh},
      {"math.cbrt", std::cbrt},
      {"math.cos", std::cos},
      {"math.cosh", std::cosh},
      {"math.erf", std::erf},
      {"math.erfc", std::erfc},
      {"math.exp", std::exp},
      {"math.exp2", std::exp2},
      {"math.expm1", std::expm1},
      {"math.log", std::log},
      {"math.log10", std::log10},
      {"math.log1p", std::log1p},
      {"math.log2", std::log2},
      {"math.sin", std::sin},
      {"math.sinh", std::sinh},
      {"math.tan", std::tan},
      {"math.tanh", std::tanh},
      {"math.rsqrt", [](double x) { return 1 / std::sqrt(x); }}};
  auto add = [&](ArrayRef<Named> all, FloatRules (*getRules)(Operation *)) {
    for (const Named &named : all)
      addDefaultSemantics(
          registry, named.first,
          [getRules, function = named.second](Operation *op, Machine &machine) {
            mapFloats(machine, op->getResult(0), getRules(op),
                      [&](Doubles x) { return function(x[0]); });
          });
  };
  add(exact, getFloatRules);
  add(inexact, getInexactRules);
}

static void runCopySign(Operation *op, Machine &machine) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    Scalar result =
        computeFloat(machine, in, type, type, getFloatRules(op),
                     [](Doubles x) { return std::copysign(x[0], x[1]); });
    // The sign of a NaN is arbitrary.
    if (!result.isPoison() && std::isnan(toDouble(in[1].bits, type)))
      result.state = Scalar::State::Arbitrary;
    return result;
  });
}

static void runIntegerExponent(Operation *op, Machine &machine) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  FloatRules rules = getFloatRules(op);
  rules.isLoose = true;
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    double exponent = in[1].bits.signedRoundToDouble();
    Scalar result =
        computeFloat(machine, in[0], type, type, rules,
                     [&](Doubles x) { return std::pow(x[0], exponent); });
    result.state = std::max(result.state, in[1].state);
    return result;
  });
}

static Scalar raise(Machine &machine, Scalars in) {
  if (in[0].isPoison() || in[1].isPoison()) {
    // Poison may become any value.
    machine.require((!in[0].isPoison() && !in[0].bits.isZero()) ||
                        (!in[1].isPoison() && !in[1].bits.isNegative()),
                    "it may divide by zero");
    return {};
  }
  APInt base = in[0].bits;
  const APInt &exponent = in[1].bits;
  APInt result(base.getBitWidth(), 1);
  if (exponent.isNegative()) {
    machine.require(!base.isZero(), "it divides by zero");
    if (!base.isOne() && !base.isAllOnes())
      result = 0;
    else if (exponent[0])
      result = base;
  } else {
    for (unsigned bit = 0; bit != exponent.getActiveBits(); ++bit, base *= base)
      if (exponent[bit])
        result *= base;
  }
  return {result, std::max(in[0].state, in[1].state)};
}

static void defineIntegerFunctions(DialectRegistry &registry) {
  auto add = [&](StringRef name, APInt (*compute)(const APInt &)) {
    addDefaultSemantics(registry, name, [=](Operation *op, Machine &machine) {
      machine.mapElements(op->getResult(0), [&](Scalars in) {
        return Scalar(compute(in[0].bits), in[0].state);
      });
    });
  };
  add("math.absi", [](const APInt &x) { return x.abs(); });
  add("math.ctlz",
      [](const APInt &x) { return APInt(x.getBitWidth(), x.countl_zero()); });
  add("math.cttz",
      [](const APInt &x) { return APInt(x.getBitWidth(), x.countr_zero()); });
  add("math.ctpop",
      [](const APInt &x) { return APInt(x.getBitWidth(), x.popcount()); });
  addDefaultSemantics(
      registry, "math.ipowi", [](Operation *op, Machine &machine) {
        machine.mapElements(op->getResult(0),
                            [&](Scalars in) { return raise(machine, in); });
      });
}

static void defineClassifiers(DialectRegistry &registry) {
  auto add = [&](StringRef name, bool (APFloat::*test)() const) {
    addDefaultSemantics(registry, name, [=](Operation *op, Machine &machine) {
      auto type = cast<FloatType>(getElementTypeOrSelf(op->getOperand(0)));
      mapFloatsToIntegers(machine, op, [&](Doubles x) -> Scalar {
        APFloat value(type.getFloatSemantics(), fromDouble(x[0], type).bits);
        return APInt(1, (value.*test)());
      });
    });
  };
  add("math.isfinite", &APFloat::isFinite);
  add("math.isinf", &APFloat::isInfinity);
  add("math.isnan", &APFloat::isNaN);
  add("math.isnormal", &APFloat::isNormal);
}

void defineMath(DialectRegistry &registry) {
  defineFunctions(registry);
  defineIntegerFunctions(registry);
  defineClassifiers(registry);
  addDefaultSemantics(registry, "math.copysign", runCopySign);
  addDefaultSemantics(registry, "math.fpowi", runIntegerExponent);
  addDefaultSemantics(
      registry, "math.atan2", [](Operation *op, Machine &machine) {
        mapFloats(machine, op->getResult(0), getInexactRules(op),
                  [](Doubles x) { return std::atan2(x[0], x[1]); });
      });
  addDefaultSemantics(
      registry, "math.powf", [](Operation *op, Machine &machine) {
        mapFloats(machine, op->getResult(0), getInexactRules(op),
                  [](Doubles x) { return std::pow(x[0], x[1]); });
      });
  addDefaultSemantics(
      registry, "math.sincos", [](Operation *op, Machine &machine) {
        mapFloats(machine, op->getResult(0), getInexactRules(op),
                  [](Doubles x) { return std::sin(x[0]); });
        mapFloats(machine, op->getResult(1), getInexactRules(op),
                  [](Doubles x) { return std::cos(x[0]); });
      });
  addDefaultSemantics(
      registry, "math.fma", [](Operation *op, Machine &machine) {
        Value result = op->getResult(0);
        machine.mapElements(result, [&](Scalars in) {
          return multiplyAdd(machine, in, getElementTypeOrSelf(result),
                             getFloatRules(op));
        });
      });
}

} // namespace mlir::ext::detail
