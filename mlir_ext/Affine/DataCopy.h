//===- DataCopy.h - Forwards to the Passes package --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_DATACOPY_H
#define MLIR_EXT_AFFINE_DATACOPY_H

#include "mlir_ext/Passes/AffineDataCopyGenerate.h"

namespace mlir::ext {

/// `--ext-affine-data-copy-generate`.
inline std::unique_ptr<Pass> createAffineDataCopyGeneratePass() {
  return createAffineDataCopyGenerate();
}

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_DATACOPY_H
