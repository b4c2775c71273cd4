//===- SparseTensor.cpp - Corrections for sparse_tensor -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/DryRun.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

namespace mlir::ext::detail {
using sparse_tensor::LvlOp;

static bool measuresPartialBlock(Operation *op) {
  auto type = cast<RankedTensorType>(op->getOperand(0).getType());
  AffineMap levels = sparse_tensor::getSparseTensorEncoding(type).getDimToLvl();
  std::optional<int64_t> level = getConstantInteger(op->getOperand(1));
  if (!levels || !level || *level < 0 || *level >= levels.getNumResults())
    return level.value_or(0) < 0;
  auto part = dyn_cast<AffineBinaryOpExpr>(levels.getResult(*level));
  if (!part || part.getKind() != AffineExprKind::Mod)
    return false;
  auto dimension = dyn_cast<AffineDimExpr>(part.getLHS());
  auto block = dyn_cast<AffineConstantExpr>(part.getRHS());
  return !dimension || !block || block.getValue() < 1 ||
         (!type.isDynamicDim(dimension.getPosition()) &&
          type.getDimSize(dimension.getPosition()) % block.getValue() != 0);
}

/// A level out of bounds is undefined, so any number will do.
///
///   sparse_tensor.lvl %vector, %c4  ->  %c4
static LogicalResult dropMissingLevel(RewriterBase &rewriter, Operation *op) {
  rewriter.replaceOp(op, cast<LvlOp>(op).getIndex());
  return success();
}

Table correctSparseTensor() {
  return makeCorrections(
      "sparse_tensor",
      {correct<measuresPartialBlock>(
           "sparse-level-of-partial-block", {{"sparse_tensor.lvl"}},
           "takes the size of the last block for that of all",
           "a dimension that is no multiple of its block"),
       repair<hasRejectedIndex, dropMissingLevel>(
           "sparse-level-becomes-constant", {"sparse_tensor.lvl"},
           "makes a level that does not exist a constant, which is invalid",
           "drop the op, which was undefined")});
}

} // namespace mlir::ext::detail
