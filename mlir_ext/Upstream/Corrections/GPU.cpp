//===- GPU.cpp - The gpu dialect ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Table.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

const DialectRows &getGPURows() {
  static const DialectRows table{
      "gpu",
      {correct<hasNegativeIndex>(
           "gpu-alloc-dim-negative", {{"memref.dim", "SimplifyDimOfAllocOp"}},
           "crashes on a negative dimension", "such an op"),
       rehearse<always>("gpu-memcpy-of-unequal-casts", {{"gpu.memcpy"}},
                        "folds away casts from shapes that differ")}};
  return table;
}

} // namespace mlir::ext::detail
