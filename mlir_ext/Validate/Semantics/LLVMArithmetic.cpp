//===- LLVMArithmetic.cpp - Arithmetic and casts of llvm ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir_ext/Validate/Pointers.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Elementwise.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

#include <cmath>

namespace mlir::ext::detail {

using Scalars = ArrayRef<Scalar>;

template <typename Op>
static IntegerRules getRules(Op op) {
  IntegerRules rules;
  if constexpr (Op::template hasTrait<
                    LLVM::IntegerOverflowFlagsInterface::Trait>()) {
    rules.noSignedWrap = op.hasNoSignedWrap();
    rules.noUnsignedWrap = op.hasNoUnsignedWrap();
  }
  if constexpr (Op::template hasTrait<LLVM::ExactFlagInterface::Trait>())
    rules.isExact = op.getIsExact();
  if constexpr (Op::template hasTrait<LLVM::DisjointFlagInterface::Trait>())
    rules.isDisjoint = op.getIsDisjoint();
  if constexpr (Op::template hasTrait<LLVM::NonNegFlagInterface::Trait>())
    rules.isNonNegative = op.getNonNeg();
  return rules;
}

template <typename Op>
static void defineInteger(DialectRegistry &registry, Operator kind) {
  define<Op>(registry, [kind](Op op, Machine &machine) {
    runInteger(op, machine, kind, getRules(op));
  });
}

/// It gives the wrapped result, and whether it wrapped.
static void runWithOverflow(Operation *op, Machine &machine, Operator kind,
                            bool isSigned) {
  if (isa<VectorType>(op->getOperand(0).getType()))
    return machine.giveUp(op->getName().getStringRef() + " of vectors");
  Data in = machine.get(op->getOperands());
  Scalar result = computeInteger(machine, kind, in[0].scalar, in[1].scalar);
  Scalar checked = computeInteger(machine, kind, in[0].scalar, in[1].scalar,
                                  {isSigned, !isSigned});
  Value pair = op->getResult(0);
  machine.set(
      pair, makeAggregate(machine, pair.getType(), [&](int64_t i, Type) {
        return i == 0 ? result
                      : Scalar(APInt(1, checked.isPoison()), result.state);
      }));
}

static void defineIntegers(DialectRegistry &registry) {
  defineInteger<LLVM::AddOp>(registry, Operator::Add);
  defineInteger<LLVM::SubOp>(registry, Operator::Sub);
  defineInteger<LLVM::MulOp>(registry, Operator::Mul);
  defineInteger<LLVM::SDivOp>(registry, Operator::DivS);
  defineInteger<LLVM::UDivOp>(registry, Operator::DivU);
  defineInteger<LLVM::SRemOp>(registry, Operator::RemS);
  defineInteger<LLVM::URemOp>(registry, Operator::RemU);
  defineInteger<LLVM::AndOp>(registry, Operator::And);
  defineInteger<LLVM::OrOp>(registry, Operator::Or);
  defineInteger<LLVM::XOrOp>(registry, Operator::Xor);
  defineInteger<LLVM::ShlOp>(registry, Operator::Shl);
  defineInteger<LLVM::AShrOp>(registry, Operator::ShrS);
  defineInteger<LLVM::LShrOp>(registry, Operator::ShrU);
  defineInteger<LLVM::SMinOp>(registry, Operator::MinS);
  defineInteger<LLVM::UMinOp>(registry, Operator::MinU);
  defineInteger<LLVM::SMaxOp>(registry, Operator::MaxS);
  defineInteger<LLVM::UMaxOp>(registry, Operator::MaxU);
  define<LLVM::ICmpOp>(registry, [](LLVM::ICmpOp op, Machine &machine) {
    runIntegerComparison(op, machine, stringifyEnum(op.getPredicate()));
  });
  using Named = std::pair<StringLiteral, Operator>;
  for (const Named &named :
       {Named("llvm.intr.sadd.with.overflow", Operator::Add),
        {"llvm.intr.uadd.with.overflow", Operator::Add},
        {"llvm.intr.ssub.with.overflow", Operator::Sub},
        {"llvm.intr.usub.with.overflow", Operator::Sub},
        {"llvm.intr.smul.with.overflow", Operator::Mul},
        {"llvm.intr.umul.with.overflow", Operator::Mul}})
    define(registry, {named.first}, [named](Operation *op, Machine &machine) {
      runWithOverflow(op, machine, named.second, named.first.contains(".s"));
    });
}

static void runClassTest(LLVM::IsFPClass op, Machine &machine) {
  auto type = cast<FloatType>(getElementTypeOrSelf(op.getIn()));
  mapFloatsToIntegers(machine, op, [&](ArrayRef<double> x) -> Scalar {
    APFloat value(type.getFloatSemantics(), fromDouble(x[0], type).bits);
    return APInt(1, (value.classify() & op.getBit()) != 0);
  });
}

static void runSinCos(Operation *op, Machine &machine) {
  Type type = op->getOperand(0).getType();
  if (!isa<FloatType>(type))
    return machine.giveUp("llvm.intr.sincos of vectors");
  FloatRules rules = getFloatRules(op);
  rules.isInexact = true;
  Scalar angle = machine.get(op->getOperand(0)).scalar;
  Value pair = op->getResult(0);
  machine.set(pair,
              makeAggregate(machine, pair.getType(), [&](int64_t i, Type) {
                return computeFloat(
                    machine, angle, type, type, rules, [&](ArrayRef<double> x) {
                      return i == 0 ? std::sin(x[0]) : std::cos(x[0]);
                    });
              }));
}

static void defineFloats(DialectRegistry &registry) {
  using Named = std::pair<StringLiteral, Operator>;
  for (const Named &named : {Named("llvm.fadd", Operator::Add),
                             {"llvm.fsub", Operator::Sub},
                             {"llvm.fmul", Operator::Mul},
                             {"llvm.fdiv", Operator::DivF},
                             {"llvm.frem", Operator::RemF},
                             {"llvm.intr.minnum", Operator::MinNum},
                             {"llvm.intr.maxnum", Operator::MaxNum},
                             {"llvm.intr.minimum", Operator::Minimum},
                             {"llvm.intr.maximum", Operator::Maximum}})
    define(registry, {named.first}, [named](Operation *op, Machine &machine) {
      runFloat(op, machine, named.second);
    });
  define<LLVM::FNegOp>(registry, [](LLVM::FNegOp op, Machine &machine) {
    mapFloats(machine, op, getFloatRules(op),
              [](ArrayRef<double> x) { return -x[0]; });
  });
  define<LLVM::FCmpOp>(registry, [](LLVM::FCmpOp op, Machine &machine) {
    // Two of the names start with an underscore.
    runFloatComparison(op, machine,
                       stringifyEnum(op.getPredicate()).ltrim('_'));
  });
  // A target may round the product, but those that matter fuse it.
  define<LLVM::FMulAddOp>(registry, [](LLVM::FMulAddOp op, Machine &machine) {
    FloatRules rules = getFloatRules(op);
    rules.isLoose = true;
    machine.mapElements(op, [&](Scalars in) {
      return multiplyAdd(machine, in, getElementTypeOrSelf(op.getType()),
                         rules);
    });
  });
  define<LLVM::IsFPClass>(registry, runClassTest);
  define(registry, {"llvm.intr.sincos"}, runSinCos);
}

static void runFreeze(LLVM::FreezeOp op, Machine &machine) {
  if (isAggregate(op.getType()))
    return machine.giveUp("llvm.freeze of an aggregate");
  machine.mapElements(op, [&](Scalars in) {
    return in[0].isPoison() ? makeUnspecified(machine, op.getType()) : in[0];
  });
}

static void defineCasts(DialectRegistry &registry) {
  define<LLVM::TruncOp, LLVM::ZExtOp, LLVM::SExtOp, LLVM::IntToPtrOp>(
      registry, [](auto op, Machine &machine) {
        runResize(op, machine, isa<LLVM::SExtOp>(*op), getRules(op));
      });
  define<LLVM::PtrToIntOp>(registry, [](LLVM::PtrToIntOp op, Machine &machine) {
    unsigned width = machine.getWidth(op.getType());
    machine.mapElements(op, [&](Scalars in) {
      // A size, which is an offset from null, still fits.
      if (!in[0].isPoison() && !in[0].bits.isIntN(width))
        machine.giveUp("an address in an integer of under 64 bits");
      return resize(in[0], width, /*isSigned=*/false);
    });
  });
  define<LLVM::SIToFPOp, LLVM::UIToFPOp>(
      registry, [](auto op, Machine &machine) {
        runIntegerToFloat(op, machine, isa<LLVM::SIToFPOp>(*op),
                          getRules(op).isNonNegative);
      });
  define<LLVM::FPToSIOp, LLVM::FPToUIOp>(
      registry, [](Operation *op, Machine &machine) {
        runFloatToInteger(op, machine, isa<LLVM::FPToSIOp>(op));
      });
  define<LLVM::FPExtOp, LLVM::FPTruncOp>(
      registry, [](Operation *op, Machine &machine) {
        mapFloats(machine, op->getResult(0), getFloatRules(op),
                  [](ArrayRef<double> x) { return x[0]; });
      });
  define<LLVM::BitcastOp>(registry, runBitcast);
}

void defineLLVMArithmetic(DialectRegistry &registry) {
  defineIntegers(registry);
  defineFloats(registry);
  defineCasts(registry);
  define<LLVM::SelectOp>(registry, runSelect);
  define<LLVM::FreezeOp>(registry, runFreeze);
}

} // namespace mlir::ext::detail
