//===- LLVM.cpp - Corrections for llvm ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::ext::detail {

/// The type of the op counts, and not that of its attribute:
///
///   llvm.mlir.constant(-1 : index) : i32
static bool hasConstantOfOtherWidth(Operation *op) {
  return hasConstant(op, [](Attribute value, Type type) {
    auto number = dyn_cast<IntegerAttr>(value);
    return number && !type.isInteger(number.getValue().getBitWidth());
  });
}

static bool changesIndex(Operation *op) {
  constexpr unsigned storedBits = LLVM::kGEPConstantBitWidth;
  auto isCut = [](int32_t index) {
    return index != LLVM::GEPOp::kDynamicIndex &&
           !llvm::isInt<storedBits>(index);
  };
  return llvm::any_of(cast<LLVM::GEPOp>(op).getRawConstantIndices(), isCut) ||
         hasConstant(op, [](Attribute value, Type type) {
           auto number = dyn_cast<IntegerAttr>(value);
           if (!number || !type.isInteger() || number.getType() == type)
             return false;
           APInt bits = number.getValue();
           return !bits.isSignedIntN(type.getIntOrFloatBitWidth()) ||
                  (bits.isNegative() && (bits.getBitWidth() == 1 ||
                                         number.getType().isUnsignedInteger()));
         });
}

static bool shufflesScalableVector(Operation *op) {
  return isScalable(op->getOperand(0).getType());
}

static bool mayAllocateAtNull(Operation *op) {
  auto pointer = dyn_cast<LLVM::LLVMPointerType>(op->getOperand(0).getType());
  if (!pointer || !isFedBy<LLVM::AllocaOp>(op) || !isFedBy<LLVM::ZeroOp>(op))
    return false;
  auto function = op->getParentOfType<LLVM::LLVMFuncOp>();
  ArrayAttr passed = function ? function.getPassthroughAttr() : nullptr;
  return pointer.getAddressSpace() != 0 ||
         (passed &&
          llvm::is_contained(passed, StringAttr::get(op->getContext(),
                                                     "null_pointer_is_valid")));
}

Table correctLLVM() {
  return makeCorrections(
      "llvm",
      {correct<hasConstantOfOtherWidth>(
           "llvm-constant-of-other-width",
           onEach({"llvm.or", "llvm.shl", "llvm.zext"}),
           "computes at the width of an attribute, and not that of its value",
           "a constant in which the two differ", 205286),
       correct<changesIndex>("llvm-gep-changes-index", {{"llvm.getelementptr"}},
                             "cuts an index to 29 bits, or misreads its sign",
                             "an op with such an index"),
       correct<shufflesScalableVector>(
           "llvm-shuffle-of-scalable-vector", {{"llvm.shufflevector"}},
           "takes a scalable vector to have one lane", "such a shuffle"),
       correct<mayAllocateAtNull>("llvm-alloca-may-be-null", {{"llvm.icmp"}},
                                  "takes an `alloca` not to be at address 0, "
                                  "where LLVM allows it there",
                                  "such a comparison")});
}

} // namespace mlir::ext::detail
