//===- CheckMain.h - mlir-ext-check as a library ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_CHECKMAIN_H
#define MLIR_EXT_TOOLS_CHECKMAIN_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

class NativeEngine;

/// Runs the command line of mlir-ext-check with the dialects and semantics of
/// `registry`, and with the passes that have been registered. It adds the
/// semantics that come with mlir_ext. Call it before any thread is started.
///
/// Returns 0 if no difference was seen, 1 on a difference, invalid output or a
/// crash, and 2 if something could not be checked.
/// With `getNativeEngine()` as `engine`, it also checks at real sizes.
int runCheckMain(int argc, char **argv, DialectRegistry &registry,
                 const NativeEngine *engine = nullptr);

} // namespace mlir::ext

#endif // MLIR_EXT_TOOLS_CHECKMAIN_H
