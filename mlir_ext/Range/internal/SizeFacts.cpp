//===- SizeFacts.cpp - Facts about the sizes of shaped values -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::ext::detail {

bool describeSizeQuery(Prover &prover, Operation *op, Description &facts) {
  auto query = dyn_cast<ShapedDimOpInterface>(op);
  if (!query)
    return false;
  LinearForm dimension = prover.get(query.getDimension());
  if (dimension.isConstant())
    facts.setValue(prover.getDimension(
        query.getShapedValue(), static_cast<int64_t>(dimension.getConstant())));
  return true;
}

/// A slice drops only dimensions of the constant size 1, so its dynamic
/// dimensions are its dynamic sizes, whichever it drops.
static Value findSliceSize(OpResult slice, int64_t dimension) {
  StringRef name = slice.getOwner()->getName().getStringRef();
  if (name != "tensor.extract_slice" && name != "memref.subview")
    return {};
  auto type = cast<ShapedType>(slice.getType());
  OperandRange sizes =
      cast<OffsetSizeAndStrideOpInterface>(slice.getOwner()).getSizes();
  return sizes.size() == type.getNumDynamicDims()
             ? sizes[type.getDynamicDimIndex(dimension)]
             : Value();
}

bool describeSize(Prover &prover, Value shaped, int64_t dimension,
                  Description &facts) {
  auto result = dyn_cast<OpResult>(shaped);
  if (!result)
    return false;
  Operation *op = result.getOwner();
  if (Value size = findSliceSize(result, dimension)) {
    facts.setValue(prover.get(size));
  } else if (auto select = dyn_cast<arith::SelectOp>(op)) {
    facts.options = {prover.getDimension(select.getTrueValue(), dimension),
                     prover.getDimension(select.getFalseValue(), dimension)};
  } else if (auto update = dyn_cast<DestinationStyleOpInterface>(op);
             update && op->getNumResults() == update.getNumDpsInits()) {
    facts.setValue(
        prover.getDimension(update.getTiedOpOperand(result)->get(), dimension));
  } else {
    return false;
  }
  return true;
}

} // namespace mlir::ext::detail
