//===- Arith.cpp - Where arith and llvm would fail ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/TypeUtilities.h"
#include "mlir_ext/Upstream/Table.h"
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

static bool startsWithNoConstant(Operation *op) {
  return !getConstant(op->getOperand(0));
}

static bool comparesPlainly(Operation *op) {
  return startsWithNoConstant(op) && op->getOperand(0) != op->getOperand(1) &&
         !isFedBy<arith::ExtSIOp, arith::ExtUIOp>(op) &&
         !getElementTypeOrSelf(op->getOperand(0)).isInteger(1);
}

static bool comparesDistinctIntegers(Operation *op) {
  return op->getOperand(0) != op->getOperand(1) &&
         op->getOperand(0).getType().isInteger();
}

static bool addsNoNegation(Operation *op) {
  return llvm::none_of(op->getOperands(), [](Value operand) {
    auto product = operand.getDefiningOp<arith::MulIOp>();
    Attribute factor = product ? getConstant(product.getRhs()) : Attribute();
    auto number = dyn_cast_if_present<IntegerAttr>(factor);
    return factor && (!number || number.getValue().isAllOnes());
  });
}

const DialectRows &getArithPredictions() {
  const Precondition constant = Precondition::constantOperand();
  auto from = [](StringRef name) { return Precondition::operandFrom(name); };
  const std::vector<Hook> negations = {{"arith.addi", "AddIMulNegativeOneLhs"},
                                       {"arith.addi", "AddIMulNegativeOneRhs"}};
  static const DialectRows table{
      "arith",
      {
          predict({{"arith.addi"}}, stateless<addsPlainly>,
                  "would find nothing to fold",
                  "a sum of no difference, whose only constant is the second "
                  "operand and is not 0, 1 or a limit"),
          predict({{"arith.muli"}}, stateless<hasNoTellingConstant>,
                  "would find nothing to fold",
                  "a product with no constant but such a second operand"),
          predict(onEach({"arith.minsi", "arith.maxsi"}),
                  stateless<choosesPlainly>, "would find nothing to fold",
                  "the same of two distinct values"),
          predict({{"arith.cmpi"}}, stateless<comparesPlainly>,
                  "would find nothing to fold",
                  "a comparison of distinct values that are neither `i1` nor "
                  "extended, the "
                  "first no constant"),
          predict(negations, stateless<addsNoNegation>,
                  "would find no negation", "a sum of no product by -1"),
          require(negations, {from("arith.muli")}, "would find no product",
                  "a sum of none"),
          require(
              onEach({"arith.addf", "arith.subf", "arith.mulf", "arith.divf"}),
              {constant}, "would find no constant", "an op with none"),
          require({{"arith.addi", "AddIAddConstant"}},
                  {constant, from("arith.addi")}, "would find no two constants",
                  "a sum of no sum, or of no constant"),
          require({{"arith.addi", "AddISubConstantLHS"},
                   {"arith.addi", "AddISubConstantRHS"}},
                  {constant, from("arith.subi")}, "would find no two constants",
                  "a sum of no difference, or of no constant"),
          require({{"arith.cmpi", "CmpIExtSI"}, {"arith.cmpi", "CmpIExtUI"}},
                  {from("arith.extsi") | from("arith.extui")},
                  "would find no extension", "a comparison of none"),
          require({{"arith.mulf", "MulFOfNegF"}, {"arith.divf", "DivFOfNegF"}},
                  {from("arith.negf")}, "would find no negation",
                  "an op on none"),
      }};
  return table;
}

const DialectRows &getVectorPredictions() {
  static const DialectRows table{
      "vector",
      {
          require(
              {{"arith.addi", "CanonicalizeContractAdd<mlir::arith::AddIOp>"},
               {"arith.addf", "CanonicalizeContractAdd<mlir::arith::AddFOp>"}},
              {Precondition::operandFrom("vector.contract")},
              "would find no contraction", "a sum of none"),
          require({{"tensor.insert_slice", "SwapExtractSliceOfTransferWrite"}},
                  {Precondition::operandFrom("tensor.extract_slice")},
                  "would find no slice", "an insertion of none"),
      }};
  return table;
}

const DialectRows &getGPUPredictions() {
  static const DialectRows table{
      "gpu", {hasNoFolder({"gpu.launch", "gpu.terminator"})}};
  return table;
}

const DialectRows &getLLVMPredictions() {
  static const DialectRows table{
      "llvm",
      {
          hasNoFolder({"llvm.br", "llvm.call", "llvm.cond_br", "llvm.fadd",
                       "llvm.fcmp", "llvm.fdiv", "llvm.fmul", "llvm.fsub",
                       "llvm.insertvalue", "llvm.load", "llvm.select",
                       "llvm.store", "llvm.sub"}),
          predict(onEach({"llvm.add", "llvm.mul"}),
                  stateless<startsWithNoConstant>,
                  "would find no constant to put last",
                  "an op whose first operand is none"),
          predict({{"llvm.icmp"}}, stateless<comparesDistinctIntegers>,
                  "would find nothing to fold",
                  "a comparison of distinct integers"),
      }};
  return table;
}

const DialectRows &getControlFlowPredictions() {
  static const DialectRows table{
      "cf",
      {
          hasNoFolder({"cf.br", "cf.cond_br"}),
          require({{"cf.cond_br", "SimplifyConstCondBranchPred"}},
                  {Precondition::constantOperand()}, "would find no constant",
                  "a branch with none"),
      }};
  return table;
}

} // namespace mlir::ext::detail
