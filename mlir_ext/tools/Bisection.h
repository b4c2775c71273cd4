//===- Bisection.h - The search for the first bad rewrite -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_BISECTION_H
#define MLIR_EXT_TOOLS_BISECTION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"

namespace mlir::ext::detail {

[[noreturn]] void fail(const Twine &message);

/// Runs `command` without its output, and says whether it exits with 0.
bool succeeds(ArrayRef<std::string> command);

/// It is removed with this object.
struct ScratchFile {
  explicit ScratchFile(StringRef suffix);

  SmallString<128> path;
  llvm::FileRemover remover;
};

/// The least number of rewrites with which a run in a child process is bad,
/// given that one with none is good, and one with `bad` is not.
uint64_t findFirstBad(uint64_t bad, function_ref<bool(uint64_t limit)> isGood);

/// Runs `command`, which fails, with fewer and fewer of the rewrites that the
/// take-over makes in it, and prints the first that makes it fail. `preload` is
/// the take-over's library, or empty.
void bisectCommand(ArrayRef<std::string> command, StringRef preload);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_TOOLS_BISECTION_H
