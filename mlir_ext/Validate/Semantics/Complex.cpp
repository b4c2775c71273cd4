//===- Complex.cpp - Semantics of the complex dialect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The dialect fixes neither a formula nor what infinities give. So a product, a
// quotient or a function may be off by a few units in the last place of its
// modulus, and is arbitrary if an operand is near the ends of its type.

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

#include <cmath>
#include <complex>

namespace mlir::ext::detail {

using Scalars = ArrayRef<Scalar>;
using Number = std::complex<double>;
using State = Scalar::State;

static FloatType getPartType(Operation *op) {
  return cast<FloatType>(
      cast<ComplexType>(op->getOperand(0).getType()).getElementType());
}

/// `isSteep` says that the usual formulas lose digits beside 1, or beside the
/// operand, and not beside the result.
static Scalar computeComplex(Machine &machine, Scalars in, FloatType type,
                             bool isSteep,
                             function_ref<Number(ArrayRef<Number>)> compute) {
  if (!checkFloatType(machine, type))
    return {};
  State state = State::Defined;
  SmallVector<Number, 2> operands;
  auto isUsual = [&](Number z) {
    return isModerate(z.real(), type) && isModerate(z.imag(), type);
  };
  for (const Scalar &operand : in) {
    if (operand.isPoison())
      return {};
    auto [real, imaginary] = splitComplex(operand);
    operands.emplace_back(toDouble(real.bits, type),
                          toDouble(imaginary.bits, type));
    state = std::max(state, isUsual(operands.back()) ? operand.state
                                                     : State::Arbitrary);
  }
  Number exact = compute(operands);
  Scalar result = joinComplex(fromDouble(exact.real(), type),
                              fromDouble(exact.imag(), type));

  // An operand may be anywhere in its square, and a formula may round it.
  double unit =
      std::ldexp(8.0, 1 - static_cast<int>(type.getFPMantissaWidth()));
  result.errorBound = unit * (std::abs(exact) + (isSteep ? 1 : 0));
  for (auto [operand, scalar] : llvm::zip(operands, in)) {
    Number centre = operand;
    double reach = scalar.errorBound + (isSteep ? unit * std::abs(centre) : 0);
    double worst = 0;
    for (Number corner : {Number(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
      operand = centre + reach * corner;
      worst = std::max(worst, std::abs(compute(operands) - exact));
    }
    operand = centre;
    result.errorBound += worst;
  }
  result.errorBound =
      std::max(result.errorBound, std::numeric_limits<double>::denorm_min());
  if (state == State::Arbitrary || !isUsual(exact) ||
      !isModerate(std::abs(exact), type) || !std::isfinite(result.errorBound))
    return {result.bits, State::Arbitrary};
  return result;
}

static void defineFunctions(DialectRegistry &registry) {
  using Numbers = ArrayRef<Number>;
  auto add = [&](StringLiteral name, bool isSteep, Number (*compute)(Numbers)) {
    define(registry, {name}, [=](Operation *op, Machine &machine) {
      machine.mapElements(op->getResult(0), [&](Scalars in) {
        return computeComplex(machine, in, getPartType(op), isSteep, compute);
      });
    });
  };
  add("complex.mul", false, [](Numbers z) { return z[0] * z[1]; });
  add("complex.div", false, [](Numbers z) { return z[0] / z[1]; });
  add("complex.exp", false, [](Numbers z) { return std::exp(z[0]); });
  add("complex.sign", false,
      [](Numbers z) { return z[0] == 0.0 ? z[0] : z[0] / std::abs(z[0]); });
  add("complex.cos", true, [](Numbers z) { return std::cos(z[0]); });
  add("complex.expm1", true, [](Numbers z) { return std::exp(z[0]) - 1.0; });
  add("complex.log", true, [](Numbers z) { return std::log(z[0]); });
  add("complex.log1p", true, [](Numbers z) { return std::log(1.0 + z[0]); });
  add("complex.pow", true, [](Numbers z) { return std::pow(z[0], z[1]); });
  add("complex.rsqrt", true, [](Numbers z) { return 1.0 / std::sqrt(z[0]); });
  add("complex.sin", true, [](Numbers z) { return std::sin(z[0]); });
  add("complex.sqrt", true, [](Numbers z) { return std::sqrt(z[0]); });
  add("complex.tan", true, [](Numbers z) { return std::tan(z[0]); });
  add("complex.tanh", true, [](Numbers z) { return std::tanh(z[0]); });
}

using Parts = std::array<Scalar, 2>;

/// `compute` gets the parts of the first operand and of the last.
static void defineByParts(DialectRegistry &registry, StringLiteral name,
                          Scalar (*compute)(Machine &, Operation *,
                                            const Parts &, const Parts &)) {
  define(registry, {name}, [=](Operation *op, Machine &machine) {
    machine.mapElements(op->getResult(0), [&](Scalars in) {
      return compute(machine, op, splitComplex(in.front()),
                     splitComplex(in.back()));
    });
  });
}

template <Operator Kind>
static Scalar combineParts(Machine &machine, Operation *op, const Parts &lhs,
                           const Parts &rhs) {
  auto compute = [&](size_t part) {
    return combine(machine, Kind, getPartType(op), lhs[part], rhs[part],
                   getFloatRules(op));
  };
  return joinComplex(compute(0), compute(1));
}

template <bool NegatesReal>
static Scalar negate(Machine &machine, Operation *op, const Parts &z,
                     const Parts &) {
  Type type = getPartType(op);
  auto flip = [&](const Scalar &part) {
    return computeFloat(machine, part, type, type, getFloatRules(op),
                        [](ArrayRef<double> x) { return -x[0]; });
  };
  return joinComplex(NegatesReal ? flip(z[0]) : z[0], flip(z[1]));
}

template <bool WantsEqual>
static Scalar compare(Machine &machine, Operation *op, const Parts &lhs,
                      const Parts &rhs) {
  auto test = [&](size_t part) {
    return compareFloats(machine, WantsEqual ? "oeq" : "une", lhs[part],
                         rhs[part], getPartType(op));
  };
  return computeInteger(machine, WantsEqual ? Operator::And : Operator::Or,
                        test(0), test(1));
}

template <bool WantsAngle>
static Scalar toPolar(Machine &machine, Operation *op, const Parts &z,
                      const Parts &) {
  FloatRules rules = getFloatRules(op);
  rules.isInexact = true;
  // The modulus has no pole at which an operand near 0 would make it arbitrary.
  rules.isSum = !WantsAngle;
  Type type = getPartType(op);
  Scalar result =
      computeFloat(machine, z, type, type, rules, [](ArrayRef<double> x) {
        return WantsAngle ? std::atan2(x[1], x[0]) : std::hypot(x[0], x[1]);
      });
  for (const Scalar &part : z)
    if (!result.isPoison() && !std::isfinite(toDouble(part.bits, type)))
      result.state = State::Arbitrary;
  return result;
}

static void runComplexBitcast(Operation *op, Machine &machine) {
  Type from = op->getOperand(0).getType();
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    if (!isa<ComplexType>(from))
      return exposeBits(in[0], from);
    auto [real, imaginary] = splitComplex(in[0]);
    return joinComplex(exposeBits(real, getPartType(op)),
                       exposeBits(imaginary, getPartType(op)));
  });
}

void defineComplex(DialectRegistry &registry) {
  defineFunctions(registry);
  defineByParts(registry, "complex.add", combineParts<Operator::Add>);
  defineByParts(registry, "complex.sub", combineParts<Operator::Sub>);
  defineByParts(registry, "complex.neg", negate<true>);
  defineByParts(registry, "complex.conj", negate<false>);
  defineByParts(registry, "complex.eq", compare<true>);
  defineByParts(registry, "complex.neq", compare<false>);
  defineByParts(registry, "complex.abs", toPolar<false>);
  defineByParts(registry, "complex.angle", toPolar<true>);
  defineByParts(registry, "complex.re",
                [](Machine &, Operation *, const Parts &z, const Parts &) {
                  return z[0];
                });
  defineByParts(registry, "complex.im",
                [](Machine &, Operation *, const Parts &z, const Parts &) {
                  return z[1];
                });
  define(registry, {"complex.bitcast"}, runComplexBitcast);
  define(registry, {"complex.create"}, [](Operation *op, Machine &machine) {
    machine.mapElements(op->getResult(0),
                        [](Scalars in) { return joinComplex(in[0], in[1]); });
  });
  define(registry, {"complex.constant"}, [](Operation *op, Machine &machine) {
    Value result = op->getResult(0);
    machine.set(result,
                makeConstant(machine, findAttr(op, "value"), result.getType()));
  });
}

} // namespace mlir::ext::detail
