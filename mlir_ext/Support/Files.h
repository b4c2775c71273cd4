//===- Files.h - Writes that lose nothing -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_FILES_H
#define MLIR_EXT_SUPPORT_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::ext::detail {

/// Whether `path` is a standard stream, a device or a pipe, which keep no
/// contents.
bool isStream(StringRef path);

/// Gives the file these contents, or fails and leaves it as it was. It keeps
/// its owner and its permissions, and a symbolic link to it stays one. A stream
/// gets them at its end.
llvm::Error replaceFile(StringRef path, StringRef contents);

/// The same with contents that are made from the old ones, which are empty for
/// a new file. Of the threads and processes that do this, one at a time has its
/// turn.
llvm::Error
updateFile(StringRef path,
           function_ref<llvm::Expected<std::string>(StringRef)> update);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_FILES_H
