//===- Registration.h - Everything, for a tool ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_REGISTRATION_H
#define MLIR_EXT_PASSES_REGISTRATION_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Makes every `--ext-...` pass available to pipelines and the command line.
void registerAllPasses();

/// Attaches every fact source, fold and override. A pass attaches what it needs
/// by itself, unless it runs only inside another pass, such as the inliner.
void registerAllExtensions(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_REGISTRATION_H
