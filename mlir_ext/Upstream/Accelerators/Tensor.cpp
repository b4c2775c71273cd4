//===- Tensor.cpp - Accelerators for tensor -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/internal/Conditions.h"
#include "mlir_ext/Upstream/internal/SliceHooks.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {

static bool extractsPlainly(Operation *op) {
  auto slice = cast<tensor::ExtractSliceOp>(op);
  Value source = op->getOperand(0);
  return !getConstant(source) &&
         !source.getDefiningOp<tensor::InsertSliceOp>() &&
         isProperPart(slice, slice.getType(), source.getType());
}

static bool insertsPlainly(Operation *op) {
  auto slice = cast<tensor::InsertSliceOp>(op);
  auto isZero = [](Value size) { return getConstantInteger(size) == 0; };
  return !isFedBy<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op) &&
         !llvm::is_contained(slice.getStaticSizes(), 0) &&
         llvm::none_of(slice.getSizes(), isZero) &&
         isProperPart(slice, slice.getSourceType(), slice.getType());
}

Table accelerateTensor() {
  const Precondition ofCast = Precondition::operandFrom<tensor::CastOp>();
  std::vector<Prediction> predictions = {
      hasNoFolder(
          {"tensor.empty", "tensor.parallel_insert_slice", "tensor.yield"}),
      skipWithout(getSliceConstantFolders(), {Precondition::constantOperand()},
                  "would find no constant to make static", "a slice with none"),
      skipWithout(getTensorCastFolders(), {ofCast}, "would find no cast",
                  "an op on none"),
      predict<extractsPlainly>(
          {{"tensor.extract_slice"}}, "would find nothing to fold",
          "a part, but not the whole, of what is neither a constant "
          "nor an insertion"),
      predict<insertsPlainly>(
          {{"tensor.insert_slice"}}, "would find nothing to fold",
          "the insertion of a part that is not empty, beside no other "
          "slice"),
  };
  return makeAccelerators("tensor", std::move(predictions));
}

} // namespace mlir::ext::detail
