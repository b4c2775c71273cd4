//===- Native.h - Runs functions as native code -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_NATIVE_H
#define MLIR_EXT_VALIDATE_NATIVE_H

namespace mlir::ext {

class NativeEngine;

/// For `CompareOptions::engine` and `runCheckMain`. It lowers a function with
/// upstream's passes, and runs it through MLIR's execution engine in a child
/// process.
const NativeEngine *getNativeEngine();

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_NATIVE_H
