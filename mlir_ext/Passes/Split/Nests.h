//===- Nests.h - The loops that could be split ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_NESTS_H
#define MLIR_EXT_PASSES_SPLIT_NESTS_H

#include "mlir_ext/AffineUtils/LoopAxis.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::ext::detail {

/// What one walk tells of an SCF or an affine loop.
struct LoopSummary {
  /// The ops in it, and itself.
  int64_t numOps = 0;
  /// The loops from the outermost to this one.
  unsigned depth = 0;
  bool isInnermost = true;
  /// It holds no vector, and no op with a region but loops and guards.
  bool isScalar = true;
  /// An op in it of which there must not be two.
  Operation *unique = nullptr;
  Operation *parent = nullptr;
};

/// In program order, so an outer loop comes before those in it.
using Nests = llvm::MapVector<Operation *, LoopSummary>;

/// Of the loops in `root`, which may be one itself.
Nests summarizeLoops(Operation *root);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_NESTS_H
