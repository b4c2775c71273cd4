//===- Math.cpp - What the math ops do ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Elementwise.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

#include <cmath>

namespace mlir::ext::detail {
using Scalars = ArrayRef<Scalar>;
using Doubles = ArrayRef<double>;

static FloatRules getInexactRules(Operation *op) {
  FloatRules rules = getFloatRules(op);
  rules.isInexact = true;
  return rules;
}

namespace {
/// A function of floats, with its names.
struct MathFunction {
  StringLiteral inC;
  bool isExact;
  double (*ofOne)(double);
  double (*ofTwo)(double, double);
  std::array<StringRef, 3> ops;
};
} // namespace

static const MathFunction kFunctions[] = {
    {"fabs", true, std::fabs, nullptr, {"math.absf", "llvm.intr.fabs"}},
    {"ceil",
     true,
     std::ceil,
     nullptr,
     {"math.ceil", "llvm.intr.ceil", "tosa.ceil"}},
    {"floor",
     true,
     std::floor,
     nullptr,
     {"math.floor", "llvm.intr.floor", "tosa.floor"}},
    {"round", true, std::round, nullptr, {"math.round", "llvm.intr.round"}},
    {"trunc", true, std::trunc, nullptr, {"math.trunc", "llvm.intr.trunc"}},
    {"roundeven",
     true,
     std::nearbyint,
     nullptr,
     {"math.roundeven", "llvm.intr.roundeven"}},
    {"rint", true, std::rint, nullptr, {"llvm.intr.rint"}},
    {"nearbyint", true, std::nearbyint, nullptr, {"llvm.intr.nearbyint"}},
    {"sqrt", true, std::sqrt, nullptr, {"math.sqrt", "llvm.intr.sqrt"}},
    {"acos", false, std::acos, nullptr, {"math.acos", "llvm.intr.acos"}},
    {"acosh", false, std::acosh, nullptr, {"math.acosh"}},
    {"asin", false, std::asin, nullptr, {"math.asin", "llvm.intr.asin"}},
    {"asinh", false, std::asinh, nullptr, {"math.asinh"}},
    {"atan", false, std::atan, nullptr, {"math.atan", "llvm.intr.atan"}},
    {"atan2", false, nullptr, std::atan2, {"math.atan2", "llvm.intr.atan2"}},
    {"atanh", false, std::atanh, nullptr, {"math.atanh"}},
    {"cbrt", false, std::cbrt, nullptr, {"math.cbrt"}},
    {"cos",
     false,
     std::cos,
     nullptr,
     {"math.cos", "llvm.intr.cos", "tosa.cos"}},
    {"cosh", false, std::cosh, nullptr, {"math.cosh", "llvm.intr.cosh"}},
    {"erf", false, std::erf, nullptr, {"math.erf", "tosa.erf"}},
    {"erfc", false, std::erfc, nullptr, {"math.erfc"}},
    {"exp",
     false,
     std::exp,
     nullptr,
     {"math.exp", "llvm.intr.exp", "tosa.exp"}},
    {"exp2", false, std::exp2, nullptr, {"math.exp2", "llvm.intr.exp2"}},
    {"expm1", false, std::expm1, nullptr, {"math.expm1"}},
    {"log",
     false,
     std::log,
     nullptr,
     {"math.log", "llvm.intr.log", "tosa.log"}},
    {"log10", false, std::log10, nullptr, {"math.log10", "llvm.intr.log10"}},
    {"log1p", false, std::log1p, nullptr, {"math.log1p"}},
    {"log2", false, std::log2, nullptr, {"math.log2", "llvm.intr.log2"}},
    {"pow", false, nullptr, std::pow, {"math.powf", "llvm.intr.pow"}},
    {"rsqrt",
     false,
     [](double x) { return 1 / std::sqrt(x); },
     nullptr,
     {"math.rsqrt", "tosa.rsqrt"}},
    {"sin",
     false,
     std::sin,
     nullptr,
     {"math.sin", "llvm.intr.sin", "tosa.sin"}},
    {"sinh", false, std::sinh, nullptr, {"math.sinh", "llvm.intr.sinh"}},
    {"tan", false, std::tan, nullptr, {"math.tan", "llvm.intr.tan"}},
    {"tanh",
     false,
     std::tanh,
     nullptr,
     {"math.tanh", "llvm.intr.tanh", "tosa.tanh"}},
};

static void runFunction(Operation *op, Machine &machine,
                        const MathFunction &function) {
  if (!isa<FloatType>(getElementTypeOrSelf(op->getResult(0))))
    return machine.giveUp(op->getName().getStringRef() + " of integers");
  mapFloats(machine, op->getResult(0),
            function.isExact ? getFloatRules(op) : getInexactRules(op),
            [&](Doubles x) {
              return function.ofOne ? function.ofOne(x[0])
                                    : function.ofTwo(x[0], x[1]);
            });
}

bool runMathFunction(Operation *call, Machine &machine, StringRef name) {
  if (call->getNumResults() != 1)
    return false;
  Type type = call->getResult(0).getType();
  if (!(type.isF64() || (type.isF32() && name.consume_back("f"))) ||
      llvm::count(call->getOperandTypes(), type) != call->getNumOperands())
    return false;
  for (const MathFunction &function : kFunctions)
    if (function.inC == name &&
        call->getNumOperands() == (function.ofOne ? 1 : 2))
      return runFunction(call, machine, function), true;
  return false;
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
  // LLVM's may be poison for the one number that a flag names.
  auto add = [&](std::initializer_list<StringLiteral> names,
                 APInt (*compute)(const APInt &)) {
    define(registry, names, [=](Operation *op, Machine &machine) {
      auto atZero = findAttr<BoolAttr>(op, "is_zero_poison");
      auto atLeast = findAttr<BoolAttr>(op, "is_int_min_poison");
      machine.mapElements(op->getResult(0), [&](Scalars in) {
        if ((atZero && atZero.getValue() && in[0].bits.isZero()) ||
            (atLeast && atLeast.getValue() && in[0].bits.isMinSignedValue()))
          return Scalar();
        return Scalar(compute(in[0].bits), in[0].state);
      });
    });
  };
  add({"math.absi", "llvm.intr.abs"}, [](const APInt &x) { return x.abs(); });
  add({"math.ctlz", "llvm.intr.ctlz", "tosa.clz"},
      [](const APInt &x) { return APInt(x.getBitWidth(), x.countl_zero()); });
  add({"math.cttz", "llvm.intr.cttz"},
      [](const APInt &x) { return APInt(x.getBitWidth(), x.countr_zero()); });
  add({"math.ctpop", "llvm.intr.ctpop"},
      [](const APInt &x) { return APInt(x.getBitWidth(), x.popcount()); });
  add({"llvm.intr.bitreverse"}, [](const APInt &x) { return x.reverseBits(); });
  add({"tosa.bitwise_not", "tosa.logical_not"},
      [](const APInt &x) { return ~x; });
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
  for (const MathFunction &function : kFunctions)
    for (StringRef name : function.ops)
      if (!name.empty())
        addDefaultSemantics(registry, name,
                            [&function](Operation *op, Machine &machine) {
                              runFunction(op, machine, function);
                            });
  defineIntegerFunctions(registry);
  defineClassifiers(registry);
  define(registry, {"math.copysign", "llvm.intr.copysign"}, runCopySign);
  define(registry, {"math.fpowi", "llvm.intr.powi"}, runIntegerExponent);
  addDefaultSemantics(
      registry, "math.sincos", [](Operation *op, Machine &machine) {
        mapFloats(machine, op->getResult(0), getInexactRules(op),
                  [](Doubles x) { return std::sin(x[0]); });
        mapFloats(machine, op->getResult(1), getInexactRules(op),
                  [](Doubles x) { return std::cos(x[0]); });
      });
  define(registry, {"math.fma", "llvm.intr.fma", "vector.fma"},
         [](Operation *op, Machine &machine) {
           Value result = op->getResult(0);
           machine.mapElements(result, [&](Scalars in) {
             return multiplyAdd(machine, in, getElementTypeOrSelf(result),
                                getFloatRules(op));
           });
         });
}

} // namespace mlir::ext::detail
