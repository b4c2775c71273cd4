//===- Distributed.cpp - Corrections for shard and mpi --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

/// Upstream reads the shardings of all users of the source, as one block.
static bool hasUnlikeSibling(Operation *op) {
  return !op->getOperand(0).hasOneUse() &&
         llvm::any_of(op->getOperand(0).getUsers(), [&](Operation *user) {
           return user->getName() == op->getName() &&
                  (user->getBlock() != op->getBlock() ||
                   !getProducer(user, 1, "shard.sharding"));
         });
}

static bool mayLearnBadOffsets(Operation *op) {
  auto offsets = findAttr<DenseI64ArrayAttr>(op, "static_sharded_dims_offsets");
  if (!offsets)
    return false;
  ValueRange dynamic = op->getOperands().take_front(
      llvm::count(offsets.asArrayRef(), ShapedType::kDynamic));
  int64_t last = 0;
  bool isDecreasing = false;
  for (int64_t offset : offsets.asArrayRef()) {
    if (ShapedType::isDynamic(offset) && !dynamic.empty()) {
      offset = getConstantInteger(dynamic.front()).value_or(last);
      dynamic = dynamic.drop_front();
    }
    isDecreasing |= offset < std::exchange(last, offset);
  }
  return isDecreasing && llvm::any_of(op->getOperands(), getConstant);
}

Table correctShard() {
  return makeCorrections(
      "shard",
      {correct<hasUnlikeSibling>(
           "shard-beside-unlike-shard",
           {{"shard.shard", "FoldDuplicateShardOp"}},
           "reads a sharding that is unknown, or uses a value of another block",
           "an op whose source has such a user", 223332),
       correct<mayLearnBadOffsets>(
           "sharding-offsets-decrease",
           {{"shard.sharding", "NormalizeSharding"}},
           "makes offsets static that the verifier then rejects",
           "constants in a list that decreases")});
}

Table correctMPI() {
  return makeCorrections(
      "mpi", {correct<always>(
                 "mpi-rank-becomes-index", {{"mpi.comm_rank", "FoldRank"}},
                 "replaces an `i32` with an `index`", "every such op")});
}

} // namespace mlir::ext::detail
