//===- Liveness.h - Values that only feed each other ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_LIVENESS_H
#define MLIR_EXT_REWRITE_INTERNAL_LIVENESS_H

#include "mlir_ext/Rewrite/internal/Engine.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ext::detail {

struct DeadValues {
  SmallVector<Operation *> ops;
  llvm::MapVector<Block *, BitVector> arguments;
};

/// Finds the block arguments of `region`, and the ops directly in it that are
/// computed from them or stand in a graph, on which no effect depends. Takes
/// time linear in the uses that it follows, where `runRegionDCE` repeats a walk
/// of everything until nothing changes.
DeadValues findDeadValues(Engine &engine, Region &region);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_LIVENESS_H
