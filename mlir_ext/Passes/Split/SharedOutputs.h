//===- SharedOutputs.h - When a forall can run in pieces --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_SHAREDOUTPUTS_H
#define MLIR_EXT_PASSES_SPLIT_SHAREDOUTPUTS_H

#include "mlir_ext/Range/RangeQueries.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

/// A later piece of `loop` starts from the results of the earlier ones. That
/// changes nothing if each iteration reads of a shared output only the tile
/// that it writes, and if those tiles lie apart along `axis`.
bool readsOnlyOwnTiles(RangeQueries &prover, scf::ForallOp loop, unsigned axis);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_SHAREDOUTPUTS_H
