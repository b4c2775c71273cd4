//===- Remarks.h - Says why things stay -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_REMARKS_H
#define MLIR_EXT_PASSES_INTERNAL_REMARKS_H

#include "mlir_ext/ControlFlow/ControlFlowRangePatterns.h"
#include "mlir_ext/Range/Remarks.h"
#include "mlir_ext/Vector/VectorRangePatterns.h"

namespace mlir::ext::detail {

inline void explainWhatRemains(Operation *root, const RangeOptions &options) {
  explainRemainingMinMax(root, options);
  explainRemainingMasks(root, options);
  explainRemainingChecks(root, options);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_REMARKS_H
