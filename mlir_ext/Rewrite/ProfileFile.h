//===- ProfileFile.h - Profiles that share a file ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_PROFILEFILE_H
#define MLIR_EXT_REWRITE_PROFILEFILE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::ext::detail {

/// Adds the profile that `print` writes as JSON to the one in the file, if
/// there is any. It fails, and leaves the file alone, if that holds anything
/// else.
llvm::Error addToProfileFile(StringRef path,
                             function_ref<void(raw_ostream &)> print);

/// The same for a Chrome trace, of which only one process's parts are kept.
llvm::Error addToTraceFile(StringRef path,
                           function_ref<void(raw_ostream &)> print);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_PROFILEFILE_H
