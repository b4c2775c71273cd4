//===- Remarks.h - Why a min or max stays -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_REMARKS_H
#define MLIR_EXT_RANGE_REMARKS_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext {

/// Emits a remark at each min and max in `root` that says why it is there.
void explainRemainingMinMax(Operation *root, const RangeOptions &options = {});

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_REMARKS_H
