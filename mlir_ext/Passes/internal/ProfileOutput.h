//===- ProfileOutput.h - A profile and where it goes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_PROFILEOUTPUT_H
#define MLIR_EXT_PASSES_INTERNAL_PROFILEOUTPUT_H

#include "mlir_ext/Rewrite/ProfileFile.h"
#include "mlir_ext/Rewrite/RewriteProfile.h"
#include "mlir_ext/Support/Files.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/WithColor.h"

namespace mlir::ext::detail {

/// Writes a profile when the last copy of its pass is gone.
class ProfileOutput {
public:
  ~ProfileOutput() {
    if (printsTable)
      profile.printTable(llvm::errs());
    if (llvm::Error error = write(/*onlyToFiles=*/false))
      llvm::WithColor::error() << toString(std::move(error)) << "\n";
  }

  /// Writes the profile while it is empty, so that a bad path fails at once.
  LogicalResult open(MLIRContext *context, bool table, StringRef json,
                     StringRef trace) {
    jsonPath = json;
    tracePath = trace;
    if (llvm::Error error = write(/*onlyToFiles=*/true)) {
      jsonPath = tracePath = "";
      return emitError(UnknownLoc::get(context)) << toString(std::move(error));
    }
    printsTable = table;
    return success();
  }

  RewriteProfile profile;

private:
  llvm::Error write(bool onlyToFiles) const {
    auto to = [&](StringRef path, auto add, auto print) -> llvm::Error {
      if (path.empty() || (onlyToFiles && isStream(path)))
        return llvm::Error::success();
      llvm::Error error =
          add(path, [&](raw_ostream &os) { (profile.*print)(os); });
      if (!error)
        return error;
      return llvm::createStringError("cannot write the profile to '" + path +
                                     "': " + toString(std::move(error)));
    };
    if (llvm::Error error =
            to(jsonPath, addToProfileFile, &RewriteProfile::printJson))
      return error;
    return to(tracePath, addToTraceFile, &RewriteProfile::printTrace);
  }

  bool printsTable = false;
  std::string jsonPath;
  std::string tracePath;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_PROFILEOUTPUT_H
