//===- GPU.cpp - Corrections for gpu --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

Table correctGPU() {
  return makeCorrections(
      "gpu",
      {correct<hasNegativeIndex>(
           "gpu-alloc-dim-negative", {{"memref.dim", "SimplifyDimOfAllocOp"}},
           "crashes on a negative dimension", "such an op"),
       dryRun<always>("gpu-memcpy-of-unequal-casts", {{"gpu.memcpy"}},
                      "folds away casts from shapes that differ")});
}

} // namespace mlir::ext::detail
