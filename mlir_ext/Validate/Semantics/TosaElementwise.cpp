//===- TosaElementwise.cpp - Elementwise ops of TOSA ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Elementwise.h"
#include "mlir_ext/Validate/Semantics/Tosa.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::ext::detail {

using Scalars = ArrayRef<Scalar>;
using Numbers = ArrayRef<Wide>;
using Doubles = ArrayRef<double>;
using Position = ArrayRef<int64_t>;

void defineTosa(DialectRegistry &registry,
                std::initializer_list<StringLiteral> names,
                const OpSemantics &run) {
  define(registry, names, [run](Operation *op, Machine &machine) {
    auto isKnown = [](Type type) {
      auto tensor = dyn_cast<TensorType>(type);
      return !tensor ||
             (tensor.hasRank() && tensor.getElementType().isIntOrFloat() &&
              tensor.getElementTypeBitWidth() <= 64);
    };
    if (llvm::all_of(op->getOperandTypes(), isKnown) &&
        llvm::all_of(op->getResultTypes(), isKnown))
      return run(op, machine);
    machine.giveUp(op->getName().getStringRef() + " on these types");
  });
}

bool hasMode(Operation *op, StringRef name, StringRef value) {
  Attribute mode = findAttr(op, name);
  return mode && StringRef(llvm::formatv("{0}", mode).str()).contains(value);
}

Scalar combineChecked(Machine &machine, Operator kind, Type type,
                      const Scalar &lhs, const Scalar &rhs) {
  if (isa<FloatType>(type))
    return combine(machine, kind, type, lhs, rhs);
  Scalar result =
      computeInteger(machine, kind, lhs, rhs, {/*noSignedWrap=*/true});
  machine.require(!result.isPoison() || lhs.state != Scalar::State::Defined ||
                      rhs.state != Scalar::State::Defined,
                  "an integer overflows");
  return result;
}

Operator getExtremum(Operation *op, bool isMaximum) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (type.isUnsignedInteger())
    return isMaximum ? Operator::MaxU : Operator::MinU;
  if (type.isInteger())
    return isMaximum ? Operator::MaxS : Operator::MinS;
  if (hasMode(op, "nan_mode", "IGNORE"))
    return isMaximum ? Operator::MaxNum : Operator::MinNum;
  return isMaximum ? Operator::Maximum : Operator::Minimum;
}

/// Of two zeros it may give either.
Scalar pickExtremum(Machine &machine, Operator kind, Type type,
                    const Scalar &lhs, const Scalar &rhs) {
  FloatRules rules;
  rules.noSignedZeros = true;
  return combine(machine, kind, type, lhs, rhs, rules);
}

Scalar widen(Machine &machine, const Scalar &scalar, Type from, Type to) {
  if (from == to)
    return scalar;
  if (from.isInteger() != to.isInteger())
    return machine.giveUp("a sum of integers and floats"), Scalar();
  if (from.isInteger())
    return resize(scalar, machine.getWidth(to), !from.isUnsignedInteger());
  return computeFloat(machine, scalar, from, to, {},
                      [](Doubles x) { return x[0]; });
}

Scalar computeExactly(Scalars operands, unsigned width,
                      function_ref<Wide(Numbers)> compute) {
  Scalar::State state = Scalar::State::Defined;
  SmallVector<Wide> numbers;
  for (const Scalar &operand : operands) {
    state = std::max(state, operand.state);
    numbers.push_back(operand.bits.getSExtValue());
  }
  if (state == Scalar::State::Poison)
    return {};
  return {makeInteger(static_cast<int64_t>(compute(numbers)), width).bits,
          state};
}

Wide applyScale(Machine &machine, Wide value, Wide multiplier, Wide shift,
                bool roundsTwice) {
  if (!machine.require(shift >= 1 && shift <= 63, "a shift is out of range"))
    return 0;
  Wide half = Wide{1} << (shift - 1);
  if (roundsTwice && shift > 31)
    half += value >= 0 ? 1 << 30 : -(1 << 30);
  Wide scaled = (value * multiplier + half) >> shift;
  machine.require(WideInterval::ofSigned(32).contains({scaled, scaled}),
                  "a scaled value overflows");
  return scaled;
}

/// The same for the 32-bit multiplier, which asks more of the value.
static Wide applyScale32(Machine &machine, Numbers in, bool roundsTwice) {
  Wide scaled = applyScale(machine, in[0], in[1], in[2], roundsTwice);
  if (machine.isRunning())
    machine.require(WideInterval::ofSigned(static_cast<unsigned>(in[2]))
                        .contains({in[0], in[0]}),
                    "a value is too large for its shift");
  return scaled;
}

static Wide clampTo(Wide number, unsigned width, bool isUnsigned = false) {
  WideInterval range = isUnsigned ? WideInterval{0, (Wide{1} << width) - 1}
                                  : WideInterval::ofSigned(width);
  return std::clamp(number, range.low, range.high);
}

static Type getInputElement(Operation *op) {
  return getElementTypeOrSelf(op->getOperand(0));
}

static unsigned getResultWidth(Operation *op, Machine &machine) {
  return machine.getWidth(op->getResult(0).getType());
}

/// `mapElements` for the first `count` operands, whose sizes of 1 stretch.
static void mapBroadcast(Operation *op, Machine &machine, size_t count,
                         function_ref<Scalar(Scalars)> compute) {
  SmallVector<Array, 3> arrays;
  for (Value operand : op->getOperands().take_front(count))
    arrays.push_back(machine.getArray(operand));
  Indices sizes = arrays.front().sizes;
  for (const Array &array : arrays)
    for (auto [size, own] : llvm::zip(sizes, array.sizes))
      size = size == 1 ? own : size;
  for (Array &array : arrays) {
    for (auto [own, stride, size] :
         llvm::zip(array.sizes, array.strides, sizes))
      if (own == 1)
        std::tie(own, stride) = std::pair(size, 0);
    requireSameSizes(machine, array.sizes, sizes);
  }
  machine.set(op->getResult(0), machine.generate(sizes, [&](Position position) {
    return compute(llvm::map_to_vector<3>(arrays, [&](const Array &array) {
      return machine.load(array, position);
    }));
  }));
}

static void runMultiply(Operation *op, Machine &machine) {
  Type type = getInputElement(op);
  unsigned width = getResultWidth(op, machine);
  int64_t shift = machine.decide(getSoleElement(machine, op->getOperand(2)));
  if (!machine.require(shift == 0 ||
                           (type.isInteger(32) && shift > 0 && shift < 64),
                       "a shift is out of range"))
    return;
  mapBroadcast(op, machine, 2, [&](Scalars in) {
    if (!type.isInteger())
      return combine(machine, Operator::Mul, type, in[0], in[1]);
    return computeExactly(in, width, [&](Numbers x) {
      if (shift == 0)
        return x[0] * x[1];
      Wide product = (x[0] * x[1] + (Wide{1} << (shift - 1))) >> shift;
      machine.require(clampTo(product, width) == product,
                      "an integer overflows");
      return product;
    });
  });
}

static void runShift(Operation *op, Machine &machine, Operator kind) {
  auto round = findAttr<BoolAttr>(op, "round");
  mapBroadcast(op, machine, 2, [&](Scalars in) {
    machine.require(in[1].isPoison() ||
                        in[1].bits.ult(in[1].bits.getBitWidth()),
                    "a shift is out of range");
    Scalar result = computeInteger(machine, kind, in[0], in[1]);
    if (round && round.getValue() && !result.isPoison() &&
        !in[1].bits.isZero()) {
      result.bits += in[0].bits[in[1].bits.getZExtValue() - 1];
      result = {result.bits, std::max(in[0].state, in[1].state)};
    }
    return result;
  });
}

static void defineBinary(DialectRegistry &registry) {
  auto add = [&](std::initializer_list<StringLiteral> names, Operator kind) {
    defineTosa(registry, names, [kind](Operation *op, Machine &machine) {
      if (kind >= Operator::Shl)
        return runShift(op, machine, kind);
      mapBroadcast(op, machine, 2, [&](Scalars in) {
        return kind <= Operator::Sub
                   ? combineChecked(machine, kind, getInputElement(op), in[0],
                                    in[1])
                   : computeInteger(machine, kind, in[0], in[1]);
      });
    });
  };
  add({"tosa.add"}, Operator::Add);
  add({"tosa.sub"}, Operator::Sub);
  add({"tosa.intdiv"}, Operator::DivS);
  add({"tosa.bitwise_and", "tosa.logical_and"}, Operator::And);
  add({"tosa.bitwise_or", "tosa.logical_or"}, Operator::Or);
  add({"tosa.bitwise_xor", "tosa.logical_xor"}, Operator::Xor);
  add({"tosa.logical_left_shift"}, Operator::Shl);
  add({"tosa.logical_right_shift"}, Operator::ShrU);
  add({"tosa.arithmetic_right_shift"}, Operator::ShrS);
  defineTosa(registry, {"tosa.mul"}, runMultiply);
  defineTosa(registry, {"tosa.maximum", "tosa.minimum"},
             [](Operation *op, Machine &machine) {
               Operator kind =
                   getExtremum(op, op->getName().stripDialect() == "maximum");
               mapBroadcast(op, machine, 2, [&](Scalars in) {
                 return pickExtremum(machine, kind, getInputElement(op), in[0],
                                     in[1]);
               });
             });
  auto addTest = [&](StringLiteral name, StringRef ofIntegers,
                     StringRef ofFloats) {
    defineTosa(registry, {name}, [=](Operation *op, Machine &machine) {
      Type type = getInputElement(op);
      mapBroadcast(op, machine, 2, [&](Scalars in) {
        if (!type.isInteger())
          return compareFloats(machine, ofFloats, in[0], in[1], type);
        noteOperands(machine, in[0], in[1], type, ofIntegers);
        return compareIntegers(ofIntegers, in[0], in[1]);
      });
    });
  };
  addTest("tosa.equal", "eq", "oeq");
  addTest("tosa.greater", "sgt", "ogt");
  addTest("tosa.greater_equal", "sge", "oge");
  defineTosa(registry, {"tosa.select"}, [](Operation *op, Machine &machine) {
    mapBroadcast(op, machine, 3,
                 [](Scalars in) { return select(in[0], in[1], in[2]); });
  });
}

static void runNegate(Operation *op, Machine &machine) {
  Type type = getInputElement(op);
  unsigned width = getResultWidth(op, machine);
  Scalar inputZero = getSoleElement(machine, op->getOperand(1));
  Scalar outputZero = getSoleElement(machine, op->getOperand(2));
  mapBroadcast(op, machine, 1, [&](Scalars in) {
    if (!type.isInteger())
      return computeFloat(machine, in, type, type, {},
                          [](Doubles x) { return -x[0]; });
    return computeExactly(
        {in[0], inputZero, outputZero}, width, [&](Numbers x) {
          Wide negated = x[1] - x[0] + x[2];
          machine.require(clampTo(negated, std::max(width, 32U)) == negated,
                          "an integer overflows");
          return clampTo(negated, width);
        });
  });
}

static void runAbsolute(Operation *op, Machine &machine) {
  if (!getInputElement(op).isInteger())
    return mapFloats(machine, op->getResult(0), {},
                     [](Doubles x) { return std::abs(x[0]); });
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    machine.require(in[0].isPoison() || !in[0].bits.isMinSignedValue(),
                    "an integer overflows");
    return Scalar(in[0].bits.abs(), in[0].state);
  });
}

static void runClamp(Operation *op, Machine &machine) {
  Type type = getInputElement(op);
  Scalar least = makeConstant(machine, findAttr(op, "min_val"), type).scalar;
  Scalar most = makeConstant(machine, findAttr(op, "max_val"), type).scalar;
  Operator larger = getExtremum(op, /*isMaximum=*/true);
  Operator smaller = getExtremum(op, /*isMaximum=*/false);
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    noteOperands(machine, in[0], most, type, "slt", /*slot=*/1);
    return pickExtremum(machine, smaller, type,
                        pickExtremum(machine, larger, type, in[0], least),
                        most);
  });
}

static void runCast(Operation *op, Machine &machine) {
  Value result = op->getResult(0);
  Type from = getInputElement(op);
  Type to = getElementTypeOrSelf(result);
  unsigned width = machine.getWidth(to);
  bool isSigned = !from.isUnsignedInteger() && !from.isInteger(1);
  if (from.isInteger() && !to.isInteger())
    return runIntegerToFloat(op, machine, isSigned, /*isNonNegative=*/false);
  machine.mapElements(result, [&](Scalars in) {
    if (from.isInteger())
      return width == 1 ? Scalar(APInt(1, !in[0].bits.isZero()), in[0].state)
                        : resize(in[0], width, isSigned);
    if (!to.isInteger())
      return widen(machine, in[0], from, to);
    return computeFromFloats(machine, in, from, {}, [&](Doubles x) {
      if (std::isnan(x[0]))
        return Scalar();
      auto rounded =
          static_cast<Wide>(std::clamp(std::nearbyint(x[0]), -0x1p70, 0x1p70));
      return makeInteger(width == 1
                             ? x[0] != 0
                             : static_cast<int64_t>(clampTo(
                                   rounded, width, to.isUnsignedInteger())),
                         width);
    });
  });
}

static void runRescale(Operation *op, Machine &machine) {
  auto isSet = [&](StringRef name) {
    return findAttr<BoolAttr>(op, name).getValue();
  };
  if (hasMode(op, "rounding_mode", "INEXACT"))
    return machine.giveUp("tosa.rescale with inexact rounding");
  bool roundsTwice = hasMode(op, "rounding_mode", "DOUBLE");
  bool isWide = isSet("scale32");
  bool isPerChannel = isSet("per_channel");
  bool takesUnsigned = isSet("input_unsigned");
  bool givesUnsigned = isSet("output_unsigned");
  unsigned width = getResultWidth(op, machine);
  const Array &input = machine.getArray(op->getOperand(0));
  Scalar inputZero =
      resize(getSoleElement(machine, op->getOperand(3)), 64, !takesUnsigned);
  Scalar outputZero =
      resize(getSoleElement(machine, op->getOperand(4)), 64, !givesUnsigned);
  machine.set(op->getResult(0), machine.generate(input.sizes, [&](Position at) {
    int64_t channel = isPerChannel && !at.empty() ? at.back() : 0;
    return computeExactly(
        {resize(machine.load(input, at), 64, !takesUnsigned),
         machine.load(machine.getArray(op->getOperand(1)), channel),
         machine.load(machine.getArray(op->getOperand(2)), channel), inputZero,
         outputZero},
        width, [&](Numbers x) {
          Wide value = x[0] - x[3];
          machine.require(x[1] >= 0 && x[2] >= 2 && x[2] <= 62,
                          "a scale is out of range");
          Wide scaled =
              x[4] +
              (isWide ? applyScale32(machine, {value, x[1], x[2]}, roundsTwice)
                      : applyScale(machine, value, x[1], x[2],
                                   /*roundsTwice=*/false));
          machine.require(clampTo(scaled, 32) == scaled,
                          "an integer overflows");
          return clampTo(scaled, width, givesUnsigned);
        });
  }));
}

/// A table for 16 bits has an entry for every 128th value, and interpolates.
static void runTable(Operation *op, Machine &machine) {
  const Array &table = machine.getArray(op->getOperand(1));
  unsigned width = getResultWidth(op, machine);
  bool interpolates = getInputElement(op).isInteger(16);
  mapBroadcast(op, machine, 1, [&](Scalars in) {
    if (in[0].isPoison())
      return Scalar();
    int64_t value = in[0].bits.getSExtValue();
    int64_t index = interpolates ? (value + 32768) >> 7 : value + 128;
    return computeExactly(
        {in[0], machine.load(table, index),
         machine.load(table, index + interpolates)},
        width, [&](Numbers x) {
          Wide slope = x[2] - x[1];
          machine.require(clampTo(slope, 16) == slope, "a table is too steep");
          return interpolates ? x[1] * 128 + slope * (x[0] & 127) : x[1];
        });
  });
}

/// The specification lets their errors grow with the operand, so they count as
/// approximations.
static void defineApproximations(DialectRegistry &registry) {
  auto add = [&](StringLiteral name, double (*compute)(Doubles)) {
    defineTosa(registry, {name}, [compute](Operation *op, Machine &machine) {
      Type type = getInputElement(op);
      if (type.isInteger())
        return machine.giveUp(op->getName().getStringRef() + " of integers");
      FloatRules rules;
      rules.isLoose = true;
      mapBroadcast(op, machine, op->getNumOperands(), [&](Scalars in) {
        return computeFloat(machine, in, type, type, rules, compute);
      });
    });
  };
  add("tosa.pow", [](Doubles x) { return std::pow(x[0], x[1]); });
  add("tosa.reciprocal", [](Doubles x) { return 1 / x[0]; });
  add("tosa.sigmoid", [](Doubles x) { return 1 / (1 + std::exp(-x[0])); });
}

void defineTosaElementwise(DialectRegistry &registry) {
  defineBinary(registry);
  defineApproximations(registry);
  defineTosa(registry, {"tosa.abs"}, runAbsolute);
  defineTosa(registry, {"tosa.negate"}, runNegate);
  defineTosa(registry, {"tosa.clamp"}, runClamp);
  defineTosa(registry, {"tosa.cast"}, runCast);
  defineTosa(registry, {"tosa.rescale"}, runRescale);
  defineTosa(registry, {"tosa.table"}, runTable);
  defineTosa(
      registry, {"tosa.apply_scale"}, [](Operation *op, Machine &machine) {
        bool roundsTwice = hasMode(op, "rounding_mode", "DOUBLE");
        machine.mapElements(op->getResult(0), [&](Scalars in) {
          return computeExactly(
              in, getResultWidth(op, machine), [&](Numbers x) {
                return applyScale(machine, x[0], x[1], x[2], roundsTwice);
              });
        });
      });
}

} // namespace mlir::ext::detail
