//===- Passes.h - The passes of the pixel dialect ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef PIXEL_PASSES_H
#define PIXEL_PASSES_H

#include "mlir/IR/DialectRegistry.h"

namespace pixel {

/// Registers the passes, and adds the dialects and the ranges that they need.
void registerCompiler(mlir::DialectRegistry &registry);

} // namespace pixel

#endif // PIXEL_PASSES_H
