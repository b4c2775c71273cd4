//===- RegionCleanup.h - Simplifying control flow ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_REGIONCLEANUP_H
#define MLIR_EXT_REWRITE_INTERNAL_REGIONCLEANUP_H

#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

/// Whether `region` has several blocks or may be a graph. In any other region,
/// erasing unused ops one by one leaves nothing to simplify.
inline bool needsCleanup(Region &region, const OpInfo &holder) {
  return !region.empty() &&
         (holder.mayHaveGraphRegions || !region.hasOneBlock());
}

/// Erases the blocks of `region` that its entry does not lead to, as
/// `eraseUnreachableBlocks` does. If the filter keeps them, they are not
/// visited.
void eraseUnreachable(Engine &engine, Region &region);

/// Does what the configured level asks for in `region` itself: it erases
/// unreachable blocks, and block arguments and ops that only keep each other
/// alive, and merges equal blocks.
void cleanUpRegion(Engine &engine, Region &region);

/// In all regions of `root`.
void eliminateCommonSubexpressions(Engine &engine, Operation *root);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_REGIONCLEANUP_H
