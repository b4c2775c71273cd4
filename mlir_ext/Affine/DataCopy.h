//===- DataCopy.h - Copies into fast memory ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_DATACOPY_H
#define MLIR_EXT_AFFINE_DATACOPY_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// `--ext-affine-data-copy-generate`; set its options with `initializeOptions`.
std::unique_ptr<Pass> createAffineDataCopyGeneratePass();

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_DATACOPY_H
