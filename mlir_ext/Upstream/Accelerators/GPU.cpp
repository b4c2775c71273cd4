//===- GPU.cpp - Accelerators for gpu -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

namespace mlir::ext::detail {

Table accelerateGPU() {
  return makeAccelerators("gpu",
                          {hasNoFolder({"gpu.launch", "gpu.terminator"})});
}

} // namespace mlir::ext::detail
