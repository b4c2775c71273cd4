//===- Pads.h - What the rows for pads share --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_CORRECTIONS_PADS_H
#define MLIR_EXT_UPSTREAM_CORRECTIONS_PADS_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// Upstream merges a pad with its neighbour by adding paddings to paddings,
/// offsets or sizes, and takes any constant sum for a static index. This says
/// whether such a sum may be poison or overflow, for a pad or an insertion and
/// the producer of its source.
bool mayAddUpToNoIndex(Operation *op);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_CORRECTIONS_PADS_H
