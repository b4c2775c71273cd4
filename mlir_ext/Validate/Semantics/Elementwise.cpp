//===- Elementwise.cpp - What arith, index and llvm share -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Elementwise.h"

#include "mlir_ext/Validate/Arrays.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

namespace mlir::ext::detail {

using Scalars = ArrayRef<Scalar>;

void runInteger(Operation *op, Machine &machine, Operator kind,
                const IntegerRules &rules) {
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    return computeInteger(machine, kind, in[0], in[1], rules);
  });
}

void runFloat(Operation *op, Machine &machine, Operator kind) {
  FloatRules rules = getFloatRules(op);
  Type type = getElementTypeOrSelf(op->getResult(0));
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    return combine(machine, kind, type, in[0], in[1], rules);
  });
}

/// A value wraps, as signed or as unsigned, at these three.
static void noteLimits(Machine &machine, const Scalar &wide, unsigned width) {
  if (wide.state != Scalar::State::Defined || wide.bits.getBitWidth() > 64)
    return;
  Wide half = Wide{1} << (width - 1);
  unsigned slot = 0;
  for (Wide limit : {half, -half, 2 * half})
    machine.noteComparison({wide.bits.getSExtValue(), limit, slot++});
}

void runResize(Operation *op, Machine &machine, bool isSigned,
               const IntegerRules &rules) {
  if (isa<BaseMemRefType>(op->getResult(0).getType()))
    return machine.giveUp(op->getName().getStringRef() + " of a memref");
  unsigned width = machine.getWidth(op->getResult(0).getType());
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    const APInt &bits = in[0].bits;
    if (width < bits.getBitWidth())
      noteLimits(machine, in[0], width);
    if ((rules.isNonNegative && bits.isNegative()) ||
        (rules.noSignedWrap && !bits.isSignedIntN(width)) ||
        (rules.noUnsignedWrap && !bits.isIntN(width)))
      return Scalar();
    return resize(in[0], width, isSigned);
  });
}

void runIntegerToFloat(Operation *op, Machine &machine, bool isSigned,
                       bool isNonNegative) {
  auto type = cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
  if (!APFloat::semanticsHasNaN(type.getFloatSemantics()) ||
      !APFloat::semanticsHasZero(type.getFloatSemantics()))
    return machine.giveUp("a conversion to a float type without NaN or zero");
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    if (isNonNegative && in[0].bits.isNegative())
      return Scalar();
    APFloat value(type.getFloatSemantics());
    value.convertFromAPInt(in[0].bits, isSigned, APFloat::rmNearestTiesToEven);
    return Scalar(value.bitcastToAPInt(), in[0].state);
  });
}

void runFloatToInteger(Operation *op, Machine &machine, bool isSigned) {
  unsigned width = machine.getWidth(op->getResult(0).getType());
  mapFloatsToIntegers(machine, op, [&](ArrayRef<double> x) {
    llvm::APSInt result(width, /*isUnsigned=*/!isSigned);
    bool isExact = false;
    bool fits = APFloat(std::trunc(x[0]) + 0.0)
                    .convertToInteger(result, APFloat::rmTowardZero,
                                      &isExact) != APFloat::opInvalidOp;
    return fits ? Scalar(result) : Scalar();
  });
}

void runIntegerComparison(Operation *op, Machine &machine,
                          StringRef predicate) {
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    noteOperands(machine, in[0], in[1], nullptr, predicate);
    return compareIntegers(predicate, in[0], in[1]);
  });
}

void runFloatComparison(Operation *op, Machine &machine, StringRef predicate) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  FloatRules rules = getFloatRules(op);
  machine.mapElements(op->getResult(0), [&](Scalars in) {
    return compareFloats(machine, predicate, in[0], in[1], type, rules);
  });
}

void runSelect(Operation *op, Machine &machine) {
  Value result = op->getResult(0);
  Datum ifTrue = machine.get(op->getOperand(1));
  Datum ifFalse = machine.get(op->getOperand(2));
  if (isa<ShapedType>(op->getOperand(0).getType()) ||
      !(ifTrue.array || ifTrue.fields || ifFalse.array || ifFalse.fields ||
        isa<ShapedType>(result.getType())))
    return machine.mapElements(
        result, [](Scalars in) { return select(in[0], in[1], in[2]); });
  Scalar condition = machine.get(op->getOperand(0)).scalar;
  machine.set(result, condition.isPoison()        ? Datum()
                      : machine.decide(condition) ? ifTrue
                                                  : ifFalse);
}

void runBitcast(Operation *op, Machine &machine) {
  Value source = op->getOperand(0);
  Value result = op->getResult(0);
  Type from = getElementTypeOrSelf(source);
  SmallVector<Scalar> lanes =
      isa<VectorType>(source.getType())
          ? readAll(machine, machine.getArray(source))
          : SmallVector<Scalar>{machine.get(source).scalar};
  auto vector = dyn_cast<VectorType>(result.getType());
  Indices sizes = vector ? machine.getSizes(vector) : Indices();
  uint64_t fromWidth = machine.getWidth(from);
  unsigned toWidth = machine.getWidth(result.getType());
  if (lanes.size() * fromWidth != countElements(sizes) * uint64_t{toWidth})
    return machine.giveUp("a bitcast that changes the number of bits");
  for (Scalar &lane : lanes)
    lane = exposeBits(lane, from);
  uint64_t next = 0;
  auto takeLane = [&](ArrayRef<int64_t>) {
    if (fromWidth == toWidth)
      return lanes[next++];
    Scalar taken(APInt::getZero(toWidth));
    for (unsigned bit = 0; bit != toWidth; ++bit, ++next) {
      const Scalar &lane = lanes[next / fromWidth];
      taken.state = std::max(taken.state, lane.state);
      taken.bits.setBitVal(bit,
                           !lane.isPoison() && lane.bits[next % fromWidth]);
    }
    return taken;
  };
  machine.set(result, vector ? Datum(machine.generate(sizes, takeLane))
                             : Datum(takeLane({})));
}

} // namespace mlir::ext::detail
