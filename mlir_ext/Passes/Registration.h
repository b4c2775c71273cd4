//===- Registration.h - Everything, for a tool ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_REGISTRATION_H
#define MLIR_EXT_PASSES_REGISTRATION_H

#include "mlir_ext/Passes/Extensions.h"

namespace mlir::ext {

/// Makes every `--ext-...` pass available to pipelines and the command line.
void registerAllPasses();

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_REGISTRATION_H
