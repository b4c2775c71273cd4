//===- Bufferization.cpp - Accelerators for bufferization -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext::detail {
using bufferization::DeallocOp;

static bool areDistinctAllocations(ValueRange buffers) {
  DenseSet<Value> seen;
  return llvm::all_of(buffers, [&](Value buffer) {
    if (auto metadata =
            buffer.getDefiningOp<memref::ExtractStridedMetadataOp>())
      buffer = metadata.getSource();
    return buffer.getDefiningOp<memref::AllocOp>() &&
           seen.insert(buffer).second;
  });
}

/// Gives each buffer an op of its own. An op without buffers starts the
/// disjunctions of their results, as upstream's leftover does.
///
///   dealloc (%a, %b) if (%p, %q)  ->  dealloc (%a) if (%p); dealloc (%b) ...
static std::optional<LogicalResult>
freeOneByOne(const RewritePattern &, Operation *op, PatternRewriter &rewriter) {
  auto all = cast<DeallocOp>(op);
  if (all.getMemrefs().size() < 2 || !areDistinctAllocations(all.getMemrefs()))
    return std::nullopt;
  auto free = [&](ValueRange buffers, ValueRange conditions) -> Operation * {
    return DeallocOp::create(rewriter, op->getLoc(), buffers, conditions,
                             all.getRetained());
  };
  SmallVector<Operation *> parts;
  for (size_t i : llvm::seq(all.getMemrefs().size()))
    parts.push_back(
        free(all.getMemrefs().slice(i, 1), all.getConditions().slice(i, 1)));
  SmallVector<Value> owned = free({}, {})->getResults();
  for (Operation *part : parts)
    for (auto [soFar, result] : llvm::zip_equal(owned, part->getResults()))
      soFar = arith::OrIOp::create(rewriter, op->getLoc(), soFar, result);
  rewriter.replaceOp(op, owned);
  return success();
}

Table accelerateBufferization() {
  std::vector<Prediction> predictions = {
      skipWithout({{"memref.load", "LoadOfToBuffer"}},
                  {Precondition::operandFrom<bufferization::ToBufferOp>()},
                  "would find no tensor", "a load from the buffer of none"),
  };
  std::vector<Shortcut> shortcuts = {
      shorten<freeOneByOne>(
          "many-allocations",
          {{"bufferization.dealloc", "SplitDeallocWhenNotAliasingAnyOther"}},
          "asks an alias analysis about every pair of buffers",
          "see that each has a `memref.alloc` of its own",
          "buffer-deallocation-simplification"),
  };
  return makeAccelerators("bufferization", std::move(predictions),
                          std::move(shortcuts));
}

} // namespace mlir::ext::detail
