//===- InputFile.h - A file of IR, in one part or several -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_INPUTFILE_H
#define MLIR_EXT_TOOLS_INPUTFILE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::ext {

/// Makes paths mean under `bazel run` what they mean in the user's shell.
void enterWorkingDirectory();

/// Every tool reads text or bytecode through this. It returns null, with a
/// message on standard error, if it cannot, or if the IR is nested too deeply.
std::unique_ptr<llvm::MemoryBuffer> readInput(StringRef path,
                                              const DialectRegistry &registry);

class InputFile {
public:
  /// `sources` keeps the contents for its diagnostics.
  static std::optional<InputFile> open(StringRef path, bool splits,
                                       llvm::SourceMgr &sources,
                                       MLIRContext &context);

  size_t getNumParts() const { return std::max<size_t>(parts.size(), 1); }
  /// The locations in a part are those of the whole file. Null on an error.
  OwningOpRef<ModuleOp> parse(size_t part) const;

private:
  InputFile(llvm::MemoryBufferRef whole, MLIRContext &context)
      : whole(whole), context(&context) {}

  llvm::MemoryBufferRef whole;
  MLIRContext *context;
  /// Each with the number of lines before it. Empty unless the file is split.
  std::vector<std::pair<std::string, size_t>> parts;
};

} // namespace mlir::ext

#endif // MLIR_EXT_TOOLS_INPUTFILE_H
