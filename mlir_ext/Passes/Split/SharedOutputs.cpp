//===- SharedOutputs.cpp - When a forall can run in pieces ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/SharedOutputs.h"

#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {
using Slice = OffsetSizeAndStrideOpInterface;

/// Whether the tile ends, along some dimension, before that of the next value
/// of the variable starts.
static bool liesApart(RangeQueries &prover, Slice tile, const LoopAxis &axis) {
  Quantity step = getRange(prover, axis).step;
  Quantity variable = prover.get(axis.variable);
  for (auto [offset, size, stride] :
       llvm::zip_equal(tile.getMixedOffsets(), tile.getMixedSizes(),
                       tile.getMixedStrides())) {
    Quantity length = prover.get(size);
    // The variable counts elements, or else tiles.
    for (int64_t scale :
         {int64_t{1}, prover.getInterval(length).upper.value_or(1)})
      if (isOneInteger(stride) && scale > 0 &&
          (prover.get(offset) - variable * scale).getConstantValue() &&
          prover.proveLessOrEqual(tile, length, step * scale))
        return true;
  }
  return false;
}

static bool isSameTile(RangeQueries &prover, Slice read, Slice written) {
  return read.isSameAs(written, [&](OpFoldResult one, OpFoldResult other) {
    return one == other ||
           (prover.get(one) - prover.get(other)).getConstantValue() == 0;
  });
}

bool readsOnlyOwnTiles(RangeQueries &prover, scf::ForallOp loop,
                       unsigned axis) {
  for (BlockArgument output : loop.getRegionOutArgs()) {
    SmallVector<Slice> reads, writes;
    for (OpOperand &use : output.getUses()) {
      Operation *op = use.getOwner();
      if (auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op);
          insert && &use == &insert.getDestMutable())
        writes.push_back(insert);
      else if (auto extract = dyn_cast<tensor::ExtractSliceOp>(op))
        reads.push_back(extract);
      else if (!isa<tensor::DimOp>(op))
        return false;
    }
    if (!reads.empty() && !writes.empty() &&
        (writes.size() != 1 ||
         !liesApart(prover, writes.front(), getAxes(loop)[axis]) ||
         !llvm::all_of(reads, [&](Slice read) {
           return isSameTile(prover, read, writes.front());
         })))
      return false;
  }
  return true;
}

} // namespace mlir::ext::detail
