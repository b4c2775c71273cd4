//===- ArithmeticFacts.cpp - Facts about affine and arith ops -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

#include <numeric>

namespace mlir::ext::detail {
namespace {
/// States an `arith` op's mathematical meaning where it provably has it.
class ArithDescriber {
public:
  ArithDescriber(Prover &prover, Operation *op, Description &facts)
      : prover(prover), algebra(prover.getAlgebra()), op(op), facts(facts),
        width(prover.getWidth(op->getResult(0))) {}

  bool run();

private:
  bool describeBinary(const LinearForm &lhs, const LinearForm &rhs);
  void setWrapping(const LinearForm &exact);
  void setUnsignedCast();
  void setRemainder(const LinearForm &lhs, const LinearForm &rhs,
                    bool isSigned);
  void setMasked(const LinearForm &lhs, const LinearForm &rhs);
  void setBetween(const LinearForm &low, const LinearForm &high) {
    facts.addLowerBound(low);
    facts.addUpperBound(high);
  }
  bool isNonNegative(const LinearForm &quantity) {
    return prover.proveNonNegative(op, quantity);
  }
  LinearForm getPowerOfTwo(const LinearForm &exponent) const {
    bool isValid = exponent.isConstant() && exponent.getConstant() >= 0 &&
                   exponent.getConstant() < width;
    return isValid ? Wide{1} << exponent.getConstant() : LinearForm::unknown();
  }

  Prover &prover;
  Algebra &algebra;
  Operation *op;
  Description &facts;
  unsigned width;
};
} // namespace

void ArithDescriber::setWrapping(const LinearForm &exact) {
  auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  WideInterval range = WideInterval::ofSigned(width);
  if (!exact.isKnown() || (flagged && flagged.hasNoSignedWrap()) ||
      (prover.getOptions().assumeNoWrap &&
       op->getResult(0).getType().isIndex()) ||
      (isNonNegative(range.high - exact) && isNonNegative(exact - range.low)))
    return facts.setValue(exact);
  // Wrapping keeps the low bits.
  int64_t stride =
      std::gcd(exact.getStride(), int64_t{1} << std::min(width - 1, 32U));
  if (stride == 1 || exact.isConstant())
    return;
  AtomId rest = algebra.addAtom(
      {divideFloor(range.low, stride), divideFloor(range.high, stride)});
  facts.setValue(LinearForm::ofAtom(rest, stride) +
                 (exact.getConstant() & (stride - 1)));
}

void ArithDescriber::setUnsignedCast() {
  Value source = op->getOperand(0);
  unsigned sourceWidth = prover.getWidth(source);
  LinearForm quantity = prover.get(source);
  if (sourceWidth >= width || isNonNegative(quantity))
    setWrapping(quantity);
  else if (sourceWidth != 0)
    setBetween(0, (Wide{1} << sourceWidth) - 1);
}

void ArithDescriber::setRemainder(const LinearForm &lhs, const LinearForm &rhs,
                                  bool isSigned) {
  if (!isNonNegative(rhs - 1))
    return;
  if (isNonNegative(lhs))
    facts.setValue(algebra.mod(lhs, rhs));
  else
    setBetween(isSigned ? 1 - rhs : 0, rhs - 1);
}

void ArithDescriber::setMasked(const LinearForm &lhs, const LinearForm &rhs) {
  auto isPowerOfTwo = [](const LinearForm &quantity) {
    Wide value = quantity.getConstant();
    return quantity.isConstant() && value > 0 && (value & (value - 1)) == 0;
  };
  if (isPowerOfTwo(rhs + 1))
    return facts.setValue(algebra.mod(lhs, rhs + 1));
  if (isPowerOfTwo(-rhs))
    return facts.setValue(lhs - algebra.mod(lhs, -rhs));
  for (const LinearForm &operand : {lhs, rhs})
    if (isNonNegative(operand))
      setBetween(0, operand);
}

bool ArithDescriber::describeBinary(const LinearForm &lhs,
                                    const LinearForm &rhs) {
  using namespace arith;
  if (isa<AddIOp>(op)) {
    setWrapping(lhs + rhs);
  } else if (isa<SubIOp>(op)) {
    setWrapping(lhs - rhs);
  } else if (isa<MulIOp>(op)) {
    setWrapping(algebra.multiply(lhs, rhs));
  } else if (isa<ShLIOp>(op)) {
    setWrapping(algebra.multiply(lhs, getPowerOfTwo(rhs)));
  } else if (isa<ShRSIOp, ShRUIOp>(op)) {
    if (isa<ShRSIOp>(op) || isNonNegative(lhs))
      facts.setValue(algebra.floorDiv(lhs, getPowerOfTwo(rhs)));
  } else if (isa<FloorDivSIOp, DivSIOp, DivUIOp>(op)) {
    if (isNonNegative(rhs - 1) && (isa<FloorDivSIOp>(op) || isNonNegative(lhs)))
      facts.setValue(algebra.floorDiv(lhs, rhs));
  } else if (isa<CeilDivSIOp, CeilDivUIOp>(op)) {
    if (isNonNegative(rhs - 1) && (isa<CeilDivSIOp>(op) || isNonNegative(lhs)))
      facts.setValue(algebra.ceilDiv(lhs, rhs));
  } else if (isa<RemSIOp, RemUIOp>(op)) {
    setRemainder(lhs, rhs, isa<RemSIOp>(op));
  } else if (isa<AndIOp>(op)) {
    setMasked(lhs, rhs);
  } else if (isa<MinSIOp>(op)) {
    facts.setValue(algebra.min({lhs, rhs}));
  } else if (isa<MaxSIOp>(op)) {
    facts.setValue(algebra.max({lhs, rhs}));
  } else if (!isa<MinUIOp, MaxUIOp>(op)) {
    return false;
  } else if (isNonNegative(lhs) && isNonNegative(rhs)) {
    facts.setValue(isa<MinUIOp>(op) ? algebra.min({lhs, rhs})
                                    : algebra.max({lhs, rhs}));
  } else if (isa<MinUIOp>(op)) {
    for (const LinearForm &operand : {lhs, rhs})
      if (isNonNegative(operand))
        setBetween(0, operand);
  }
  return true;
}

bool ArithDescriber::run() {
  if (isa<arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp>(op)) {
    Value source = op->getOperand(0);
    if (prover.getWidth(source) <= width)
      facts.setValue(prover.get(source));
    else
      setWrapping(prover.get(source));
    return true;
  }
  if (isa<arith::IndexCastUIOp, arith::ExtUIOp>(op)) {
    setUnsignedCast();
    return true;
  }
  if (op->getNumOperands() < 2 || width == 1)
    return false;
  ValueRange operands = op->getOperands().take_back(2);
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    LinearForm condition = prover.get(select.getCondition());
    if (condition.isConstant())
      facts.setValue(prover.get(operands[condition == 0]));
    else
      facts.options = {prover.get(operands[0]), prover.get(operands[1])};
    return true;
  }
  LinearForm lhs = prover.get(operands[0]);
  return describeBinary(lhs, prover.get(operands[1]));
}

bool describeArithmetic(Prover &prover, Operation *op, Description &facts) {
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    facts.setValue(prover.get(apply.getMap(), op->getOperands()).front());
  else if (auto min = dyn_cast<affine::AffineMinOp>(op))
    facts.setValue(
        prover.getAlgebra().min(prover.get(min.getMap(), op->getOperands())));
  else if (auto max = dyn_cast<affine::AffineMaxOp>(op))
    facts.setValue(
        prover.getAlgebra().max(prover.get(max.getMap(), op->getOperands())));
  else
    return isa_and_present<arith::ArithDialect>(op->getDialect()) &&
           op->getNumResults() == 1 && ArithDescriber(prover, op, facts).run();
  return true;
}

} // namespace mlir::ext::detail
