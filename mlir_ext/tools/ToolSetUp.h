//===- ToolSetUp.h - What our tools share -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_TOOLSETUP_H
#define MLIR_EXT_TOOLS_TOOLSETUP_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Registers every upstream dialect, extension and pass, and nothing of ours.
void registerUpstream(DialectRegistry &registry);

/// Registers all of that, and ours. Under `bazel run`, it
/// also moves to the directory that the user ran the command in.
void setUpTool(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_TOOLS_TOOLSETUP_H
