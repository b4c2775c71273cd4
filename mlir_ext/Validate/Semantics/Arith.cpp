//===- Arith.cpp - What the arith ops do ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Elementwise.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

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
    runInteger(op, machine, kind, rules);
  });
}

static void defineFloat(DialectRegistry &registry, StringRef name,
                        Operator kind) {
  addDefaultSemantics(registry, name, [=](Operation *op, Machine &machine) {
    // These ops have one only after MLIR 22.
    if (findInherentAttr(op, "roundingmode").value_or(nullptr))
      return machine.giveUp(op->getName().getStringRef() +
                            " with a rounding mode");
    runFloat(op, machine, kind);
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
  define<ExtSIOp, ExtUIOp, TruncIOp, IndexCastOp, IndexCastUIOp>(
      registry, [](Operation *op, Machine &machine) {
        IntegerRules rules = getIntegerRules(op);
        rules.isNonNegative = takesNoNegative(op);
        runResize(op, machine, isa<ExtSIOp, IndexCastOp>(op), rules);
      });
  define<SIToFPOp, UIToFPOp>(registry, [](Operation *op, Machine &machine) {
    runIntegerToFloat(op, machine, isa<SIToFPOp>(op), takesNoNegative(op));
  });
  define<FPToSIOp, FPToUIOp>(registry, [](Operation *op, Machine &machine) {
    runFloatToInteger(op, machine, isa<FPToSIOp>(op));
  });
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
    runIntegerComparison(op, machine, stringifyEnum(op.getPredicate()));
  });
  define<CmpFOp>(registry, [](CmpFOp op, Machine &machine) {
    runFloatComparison(op, machine, stringifyEnum(op.getPredicate()));
  });
  define<SelectOp>(registry, runSelect);
}

} // namespace mlir::ext::detail
