//===- CommandBisection.h - Bisects any compiler's rewrites -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_COMMANDBISECTION_H
#define MLIR_EXT_TOOLS_COMMANDBISECTION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mlir::ext {

/// Runs `command`, which fails, with fewer and fewer of the rewrites that the
/// take-over makes in it, and writes to `os` the first that makes it fail.
/// `preload` is the take-over's library, or empty.
llvm::Error bisectCommand(ArrayRef<std::string> command, StringRef preload,
                          raw_ostream &os);

} // namespace mlir::ext

#endif // MLIR_EXT_TOOLS_COMMANDBISECTION_H
