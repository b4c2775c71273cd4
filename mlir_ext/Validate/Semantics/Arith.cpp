//===- Arith.cpp - What the arith ops do ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

namespace mlir::ext::detail {
using namespace arith;
using Scalars = ArrayRef<Scalar>;

static IntegerRules getIntegerRules(Operation *op) {
  IntegerRules rules;
  if (auto flagged = dyn_cast<ArithIntegerOverflowFlagsInterface>(op)) {
    rules.noSignedWrap = flagged.hasNoSignedWrap();
    rules.noUnsignedWrap = flagged.hasNoUnsignedWrap();
  }
  return rules;
}

static void defineInteger(DialectRegistry &registry, StringRef name,
                          Operator kind) {
  bool mayBeExact = llvm::is_contained(
      {Operator::DivS, Operator::DivU, Operator::ShrS, Operator::ShrU}, kind);
  addDefaultSemantics(registry, name, [=](Operation *op, Machine &machine) {
    IntegerRules rules = getIntegerRules(op);
    rules.isExact = mayBeExact && findAttr(op, "isExact");
    machine.mapElements(op->getResult(0), [&](Scalars in) {
      return computeInteger(machine, kind, in[0], in[1], rules);
    });
  });
}

static void defineFloat(DialectRegistry &registry, StringRef name,
                        Operator kind) {
  addDefaultSemantics(registry, name, [=](Operation *op, Machine &machine) {
    // These ops have one only after MLIR 22.
    if (findInherentAttr(op, "roundingmode").value_or(nullptr))
      return machine.giveUp(op->getName().getStringRef() +
                            " with a rounding mode");
    FloatRules rules = getFloatRules(op);
    Type type = getElementTypeOrSelf(op->getResult(0));
    machine.mapElements(op->getResult(0), [&](Scalars in) {
      return combine(machine, kind, type, in[0], in[1], rules);
    });
  });
}

/// The results are the low and the high half of a result that cannot wrap.
static void runExtended(Operation *op, Machine &machine) {
  bool isSigned = isa<MulSIExtendedOp>(op);
  unsigned width = machine.getWidth(op->getOperand(0).getType());
  for (OpResult result : op->getResults())
    machine.mapElements(result, [&](Scalars in) {
      Scalar whole = computeInteger(
          machine, isa<AddUIExtendedOp>(op) ? Operator::Add : Operator::Mul,
          resize(in[0], 2 * width, isSigned),
          resize(in[1], 2 * width, isSigned));
      if (!whole.isPoison())
        whole.bits = whole.bits.extractBits(machine.getWidth(result.getType()),
                                            result.getResultNumber() * width);
      return whole;
    });
}

/// The flag `nneg`, which came after MLIR 22.
static bool takesNoNegative(Operation *op) {
  return static_cast<bool>(findInherentAttr(op, "nonNeg").value_or(nullptr));
}

static void runResize(Operation *op, Machine &machine) {
  if (isa<BaseMemRefType>(op->getResult(0).getType()))
    return machine.giveUp(op->getName().getStringRef() + " of a memref");
  unsigned width = machine.getWidth(op->getResult(0).getType());
  IntegerRules rules = getIntegerRules(op);
  bool isNonNegative = takesNoNegative(op);
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    const APInt &bits = in[0].bits;
    if ((isNonNegative && bits.isNegative()) ||
        (rules.noSignedWrap && !bits.isSignedIntN(width)) ||
        (rules.noUnsignedWrap && !bits.isIntN(width)))
      return Scalar();
    return resize(in[0], width, isa<ExtSIOp, IndexCastOp>(op));
  });
}

static void runIntegerToFloat(Operation *op, Machine &machine) {
  auto type = cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
  if (!APFloat::semanticsHasNaN(type.getFloatSemantics()) ||
      !APFloat::semanticsHasZero(type.getFloatSemantics()))
    return machine.giveUp("a conversion to a float type without NaN or zero");
  bool isNonNegative = takesNoNegative(op);
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    if (isNonNegative && in[0].bits.isNegative())
      return Scalar();
    APFloat value(type.getFloatSemantics());
    value.convertFromAPInt(in[0].bits, isa<SIToFPOp>(op),
                           APFloat::rmNearestTiesToEven);
    return Scalar(value.bitcastToAPInt(), in[0].state);
  });
}

static void runFloatToInteger(Operation *op, Machine &machine) {
  unsigned width = machine.getWidth(op->getResult(0).getType());
  mapFloatsToIntegers(machine, op, [&](ArrayRef<double> x) {
    llvm::APSInt result(width, /*isUnsigned=*/isa<FPToUIOp>(op));
    bool isExact = false;
    bool fits = APFloat(std::trunc(x[0]) + 0.0)
                    .convertToInteger(result, APFloat::rmTowardZero,
                                      &isExact) != APFloat::opInvalidOp;
    return fits ? Scalar(result) : Scalar();
  });
}

static bool compareFloats(StringRef predicate, double lhs, double rhs) {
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

static llvm::RoundingMode getRounding(TruncFOp op) {
  switch (op.getRoundingmode().value_or(RoundingMode::to_nearest_even)) {
  case RoundingMode::downward:
    return llvm::RoundingMode::TowardNegative;
  case RoundingMode::upward:
    return llvm::RoundingMode::TowardPositive;
  case RoundingMode::toward_zero:
    return llvm::RoundingMode::TowardZero;
  case RoundingMode::to_nearest_away:
    return llvm::RoundingMode::NearestTiesToAway;
  default:
    return llvm::RoundingMode::NearestTiesToEven;
  }
}

static void runSelect(SelectOp op, Machine &machine) {
  if (isa<ShapedType>(op.getCondition().getType()) ||
      !isa<ShapedType>(op.getType()))
    return machine.mapElements(
        op, [](Scalars in) { return select(in[0], in[1], in[2]); });
  Scalar condition = machine.get(op.getCondition()).scalar;
  if (condition.isPoison())
    return machine.set(op, Datum());
  machine.set(op, machine.get(machine.decide(condition) ? op.getTrueValue()
                                                        : op.getFalseValue()));
}

static void defineOperators(DialectRegistry &registry) {
  using Named = std::pair<StringLiteral, Operator>;
  for (const auto &op : kIntegerOps)
    defineInteger(registry, op.inArith, op.kind);
  for (auto [name, kind] : {Named("arith.addf", Operator::Add),
                            {"arith.subf", Operator::Sub},
                            {"arith.mulf", Operator::Mul},
                            {"arith.divf", Operator::DivF},
                            {"arith.remf", Operator::RemF},
                            {"arith.minnumf", Operator::MinNum},
                            {"arith.maxnumf", Operator::MaxNum},
                            {"arith.minimumf", Operator::Minimum},
                            {"arith.maximumf", Operator::Maximum}})
    defineFloat(registry, name, kind);
  define<AddUIExtendedOp, MulSIExtendedOp, MulUIExtendedOp>(registry,
                                                            runExtended);
  define<NegFOp>(registry, [](NegFOp op, Machine &machine) {
    mapFloats(machine, op, getFloatRules(op),
              [](ArrayRef<double> x) { return -x[0]; });
  });
}

static void defineCasts(DialectRegistry &registry) {
  define<ExtSIOp, ExtUIOp, TruncIOp, IndexCastOp, IndexCastUIOp>(registry,
                                                                 runResize);
  define<SIToFPOp, UIToFPOp>(registry, runIntegerToFloat);
  define<FPToSIOp, FPToUIOp>(registry, runFloatToInteger);
  define<ExtFOp, TruncFOp>(registry, [](Operation *op, Machine &machine) {
    FloatRules rules = getFloatRules(op);
    if (auto truncation = dyn_cast<TruncFOp>(op))
      rules.rounding = getRounding(truncation);
    mapFloats(machine, op->getResult(0), rules,
              [](ArrayRef<double> x) { return x[0]; });
  });
  define<BitcastOp>(registry, [](BitcastOp op, Machine &machine) {
    if (isa<BaseMemRefType>(op.getType()))
      return machine.giveUp("arith.bitcast of a memref");
    machine.mapElements(op, [&](Scalars in) {
      return exposeBits(in[0], getElementTypeOrSelf(op.getIn()));
    });
  });
}

void defineArith(DialectRegistry &registry) {
  defineOperators(registry);
  defineCasts(registry);
  define<ConstantOp>(registry, [](ConstantOp op, Machine &machine) {
    if (isa<BaseMemRefType>(op.getType()))
      return machine.giveUp("arith.constant of a memref");
    machine.set(op, makeConstant(machine, op.getValue(), op.getType()));
  });
  define<CmpIOp>(registry, [](CmpIOp op, Machine &machine) {
    machine.mapElements(op, [&](Scalars in) {
      return compareIntegers(stringifyEnum(op.getPredicate()), in[0], in[1]);
    });
  });
  define<CmpFOp>(registry, [](CmpFOp op, Machine &machine) {
    mapFloatsToIntegers(machine, op, [&](ArrayRef<double> x) -> Scalar {
      return APInt(1,
                   compareFloats(stringifyEnum(op.getPredicate()), x[0], x[1]));
    });
  });
  define<SelectOp>(registry, runSelect);
}

} // namespace mlir::ext::detail
