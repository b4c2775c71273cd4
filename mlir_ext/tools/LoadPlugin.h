//===- LoadPlugin.h - Loads passes and dialects -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_LOADPLUGIN_H
#define MLIR_EXT_TOOLS_LOADPLUGIN_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Registers whatever passes and dialects the mlir-opt plugins have. It fails
/// with a message on standard error.
LogicalResult loadPlugins(ArrayRef<std::string> paths,
                          DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_TOOLS_LOADPLUGIN_H
