//===- Float.cpp - Floats in arith and math -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static const llvm::fltSemantics &getFormat(Value value) {
  return cast<FloatType>(getElementTypeOrSelf(value)).getFloatSemantics();
}

/// Each of the small formats lacks something that folders count on, such as an
/// infinity, a negative zero, or an exponent as large as its precision.
static bool isSmallFloat(Type type) {
  Type element = getElementTypeOrSelf(type);
  return isa<FloatType>(element) && element.getIntOrFloatBitWidth() <= 8;
}

static bool hasFloatConstant(Operation *op,
                             function_ref<bool(const APFloat &)> accept) {
  return hasConstant(op, [&](Attribute value, Type) {
    if (auto number = dyn_cast<FloatAttr>(value))
      return accept(number.getValue());
    auto dense = dyn_cast<DenseFPElementsAttr>(value);
    return dense &&
           (dense.isSplat() ? accept(dense.getSplatValue<APFloat>())
                            : llvm::any_of(dense.getValues<APFloat>(), accept));
  });
}

static bool givesSmallFloat(Operation *op) {
  return isSmallFloat(op->getResult(0).getType());
}

static bool convertsSmallNonNumber(Operation *op) {
  return (givesSmallFloat(op) || isSmallFloat(op->getOperand(0).getType())) &&
         hasFloatConstant(
             op, [](const APFloat &value) { return !value.isFinite(); });
}

static bool undoesExtensionToSmallFloat(Operation *op) {
  return isFedBy<arith::ExtFOp>(op) &&
         isSmallFloat(op->getOperand(0).getType());
}

static bool convertsEmptyInteger(Operation *op) {
  return isa_and_present<arith::SIToFPOp, arith::UIToFPOp>(op) &&
         getElementTypeOrSelf(op->getOperand(0)).isInteger(0);
}

static bool convertsToOrFromEmptyInteger(Operation *op) {
  return convertsEmptyInteger(op) ||
         getElementTypeOrSelf(op->getResult(0)).isInteger(0);
}

static bool givesUnsignedFloat(Operation *op) {
  return !APFloat::semanticsHasSignedRepr(getFormat(op->getResult(0)));
}

static bool hasSignalingNaN(Operation *op) {
  return hasFloatConstant(op, std::mem_fn(&APFloat::isSignaling));
}

static bool comparesOddConversion(Operation *op) {
  auto comparison = cast<arith::CmpFOp>(op);
  return comparison.getPredicate() == arith::CmpFPredicate::AlwaysTrue ||
         comparison.getPredicate() == arith::CmpFPredicate::AlwaysFalse ||
         isSmallFloat(comparison.getLhs().getType()) ||
         convertsEmptyInteger(comparison.getLhs().getDefiningOp());
}

static bool roundsConversionAgain(Operation *op) {
  Operation *conversion = op->getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::SIToFPOp, arith::UIToFPOp>(conversion))
    return false;
  unsigned numDigits =
      getElementTypeOrSelf(conversion->getOperand(0)).getIntOrFloatBitWidth();
  return numDigits > APFloat::semanticsPrecision(getFormat(op->getOperand(0))) +
                         isa<arith::SIToFPOp>(conversion) ||
         cast<arith::TruncFOp>(op).getRoundingmode().has_value();
}

static bool takesTwoZeros(Operation *op) {
  return llvm::all_of(op->getOperands(),
                      [](Value operand) {
                        return operand.getDefiningOp() &&
                               operand.getDefiningOp()
                                   ->hasTrait<OpTrait::ConstantLike>();
                      }) &&
         hasFloatConstant(
             op, [](const APFloat &value) { return value.isZero(); }) &&
         !hasConstant(op, [](Attribute value, Type) {
           auto number = dyn_cast<FloatAttr>(value);
           return number && !number.getValue().isZero();
         });
}

static std::vector<Correction> makeRows() {
  return {
      correct<roundsConversionAgain>(
          "truncf-of-sitofp-rounds-once",
          {{"arith.truncf", "TruncFSIToFPToSIToFP"},
           {"arith.truncf", "TruncFUIToFPToUIToFP"}},
          "rounds once where the program rounds twice",
          "a pair whose first conversion may round, or whose second has a "
          "rounding mode"),
      correct<comparesOddConversion>(
          "cmpf-constant-predicate", {{"arith.cmpf", "CmpFIntToFPConst"}},
          "crashes on the predicates `true` and `false` and on `i0`, and "
          "forgets that an integer may convert to NaN",
          "those comparisons, and any of floats of 8 bits or fewer"),
      correct<convertsToOrFromEmptyInteger>(
          "uitofp-of-i0",
          onEach({"arith.sitofp", "arith.uitofp", "arith.fptosi"}),
          "crashes on an `i0`", "such a conversion"),
      correct<convertsSmallNonNumber>(
          "extf-of-e8m0-nan", onEach({"arith.extf", "arith.truncf"}),
          "converts a NaN or an infinity wrongly to or from a small float",
          "such a constant", 185351),
      correct<undoesExtensionToSmallFloat>(
          "truncf-of-extf-without-negative-zero", {{"arith.truncf"}},
          "cancels a pair whose middle type has no negative zero",
          "a pair whose middle type has 8 bits or fewer"),
      correct<givesSmallFloat>(
          "floor-in-tiny-float",
          onEach({"math.floor", "math.ceil", "math.roundeven", "arith.divf",
                  "arith.remf"}),
          "overflows a small float while it rounds, or has no NaN to give",
          "an op on floats of 8 bits or fewer"),
      correct<givesUnsignedFloat>(
          "negf-of-e8m0",
          onEach({"arith.negf", "arith.subf", "arith.sitofp", "arith.truncf"}),
          "makes a negative constant of a type that has no sign",
          "an op that gives such a type"),
      correct<hasSignalingNaN>("maxnumf-of-signaling-nan",
                               onEach({"arith.maxnumf", "arith.minnumf"}),
                               "gives a NaN, and not the other operand",
                               "a signaling NaN"),
      correct<takesTwoZeros>(
          "atan2-of-zeros", {{"math.atan2"}},
          "gives NaN for two zeros, where the C library gives 0 or pi",
          "constants that may both be zero"),
  };
}

Table correctFloat() { return makeCorrections("arith", makeRows()); }

} // namespace mlir::ext::detail
