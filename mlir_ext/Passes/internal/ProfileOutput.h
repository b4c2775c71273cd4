//===- ProfileOutput.h - A profile and where it goes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_PROFILEOUTPUT_H
#define MLIR_EXT_PASSES_INTERNAL_PROFILEOUTPUT_H

#include "mlir_ext/Rewrite/RewriteProfile.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::ext::detail {

/// Writes a profile when the last copy of its pass is gone. The files are
/// opened beforehand, so that a bad path fails at once.
class ProfileOutput {
public:
  ~ProfileOutput() {
    if (printsTable)
      profile.printTable(llvm::errs());
    if (json)
      profile.printJson(*json);
    if (trace)
      profile.printTrace(*trace);
  }

  LogicalResult open(MLIRContext *context, bool table, StringRef jsonPath,
                     StringRef tracePath) {
    for (auto [path, stream] :
         {std::pair(jsonPath, &json), std::pair(tracePath, &trace)}) {
      std::error_code error;
      if (!path.empty())
        stream->emplace(path, error);
      if (error) {
        stream->reset();
        return emitError(UnknownLoc::get(context))
               << "cannot write the profile to '" << path
               << "': " << error.message();
      }
    }
    printsTable = table;
    return success();
  }

  RewriteProfile profile;

private:
  bool printsTable = false;
  std::optional<llvm::raw_fd_ostream> json;
  std::optional<llvm::raw_fd_ostream> trace;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_PROFILEOUTPUT_H
