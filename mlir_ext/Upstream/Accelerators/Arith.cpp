//===- Arith.cpp - Accelerators for arith ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/TypeUtilities.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

/// Whether the first operand is no constant, and the second none that makes the
/// op trivial.
static bool hasNoTellingConstant(Operation *op) {
  if (getConstant(op->getOperand(0)))
    return false;
  Attribute second = getConstant(op->getOperand(1));
  auto number = dyn_cast_if_present<IntegerAttr>(second);
  if (!number)
    return !second;
  const APInt &value = number.getValue();
  return !value.isZero() && !value.isOne() && !value.isMinSignedValue() &&
         !value.isMaxSignedValue();
}

static bool addsPlainly(Operation *op) {
  return hasNoTellingConstant(op) && !isFedBy<arith::SubIOp>(op);
}

static bool choosesPlainly(Operation *op) {
  return hasNoTellingConstant(op) && op->getOperand(0) != op->getOperand(1);
}

static bool comparesPlainly(Operation *op) {
  return startsWithNoConstant(op) && op->getOperand(0) != op->getOperand(1) &&
         !isFedBy<arith::ExtSIOp, arith::ExtUIOp>(op) &&
         !getElementTypeOrSelf(op->getOperand(0)).isInteger(1);
}

static bool addsNoNegation(Operation *op) {
  return llvm::none_of(op->getOperands(), [](Value operand) {
    auto product = operand.getDefiningOp<arith::MulIOp>();
    Attribute factor = product ? getConstant(product.getRhs()) : Attribute();
    auto number = dyn_cast_if_present<IntegerAttr>(factor);
    return factor && (!number || number.getValue().isAllOnes());
  });
}

Table accelerateArith() {
  const Precondition constant = Precondition::constantOperand();
  auto from = [](StringRef name) { return Precondition::operandFrom(name); };
  const std::vector<Hook> negations = {{"arith.addi", "AddIMulNegativeOneLhs"},
                                       {"arith.addi", "AddIMulNegativeOneRhs"}};
  std::vector<Prediction> predictions = {
      predict<addsPlainly>(
          {{"arith.addi"}}, "would find nothing to fold",
          "a sum of no difference, whose only constant is the second "
          "operand and is not 0, 1 or a limit"),
      predict<hasNoTellingConstant>(
          {{"arith.muli"}}, "would find nothing to fold",
          "a product with no constant but such a second operand"),
      predict<choosesPlainly>(onEach({"arith.minsi", "arith.maxsi"}),
                              "would find nothing to fold",
                              "the same of two distinct values"),
      predict<comparesPlainly>(
          {{"arith.cmpi"}}, "would find nothing to fold",
          "a comparison of distinct values that are neither `i1` nor "
          "extended, the "
          "first no constant"),
      predict<addsNoNegation>(negations, "would find no negation",
                              "a sum of no product by -1"),
      skipWithout(negations, {from("arith.muli")}, "would find no product",
                  "a sum of none"),
      skipWithout(
          onEach({"arith.addf", "arith.subf", "arith.mulf", "arith.divf"}),
          {constant}, "would find no constant", "an op with none"),
      skipWithout({{"arith.addi", "AddIAddConstant"}},
                  {constant, from("arith.addi")}, "would find no two constants",
                  "a sum of no sum, or of no constant"),
      skipWithout({{"arith.addi", "AddISubConstantLHS"},
                   {"arith.addi", "AddISubConstantRHS"}},
                  {constant, from("arith.subi")}, "would find no two constants",
                  "a sum of no difference, or of no constant"),
      skipWithout({{"arith.cmpi", "CmpIExtSI"}, {"arith.cmpi", "CmpIExtUI"}},
                  {from("arith.extsi") | from("arith.extui")},
                  "would find no extension", "a comparison of none"),
      skipWithout({{"arith.mulf", "MulFOfNegF"}, {"arith.divf", "DivFOfNegF"}},
                  {from("arith.negf")}, "would find no negation",
                  "an op on none"),
      predict<followsNoneOfItsKind>(
          {{"arith.index_cast", "IndexCastOfIndexCast"},
           {"arith.index_castui", "IndexCastUIOfIndexCastUI"}},
          "would find no pair", "a cast of anything but a cast of its own kind",
          "lone-ops"),
  };
  return makeAccelerators("arith", std::move(predictions));
}

} // namespace mlir::ext::detail
