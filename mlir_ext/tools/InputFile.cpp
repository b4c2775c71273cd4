//===- InputFile.cpp - A file of IR, in one part or several ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/InputFile.h"

#include "mlir_ext/tools/Nesting.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

namespace mlir::ext {

void enterWorkingDirectory() {
  if (auto directory = llvm::sys::Process::GetEnv("BUILD_WORKING_DIRECTORY"))
    if (std::error_code error = llvm::sys::fs::set_current_path(*directory))
      llvm::reportFatalUsageError(Twine("cannot enter ") + *directory + ": " +
                                  error.message());
}

std::unique_ptr<llvm::MemoryBuffer> readInput(StringRef path,
                                              const DialectRegistry &registry) {
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> buffer = openInputFile(path, &message);
  if (!buffer)
    llvm::WithColor::error() << message << "\n";
  if (!buffer || failed(checkNesting(*buffer, registry)))
    return nullptr;
  return buffer;
}

std::optional<InputFile> InputFile::open(StringRef path, bool splits,
                                         llvm::SourceMgr &sources,
                                         MLIRContext &context) {
  auto buffer = readInput(path, context.getDialectRegistry());
  if (!buffer)
    return std::nullopt;
  InputFile file(*buffer, context);
  sources.AddNewSourceBuffer(std::move(buffer), SMLoc());
  if (!splits || isBytecode(file.whole))
    return file;
  size_t numLines = 0;
  auto addPart = [&](std::unique_ptr<llvm::MemoryBuffer> part, raw_ostream &) {
    file.parts.emplace_back(part->getBuffer(), numLines);
    numLines += part->getBuffer().count('\n');
    return success();
  };
  (void)splitAndProcessBuffer(llvm::MemoryBuffer::getMemBuffer(file.whole),
                              addPart, llvm::nulls());
  return file;
}

OwningOpRef<ModuleOp> InputFile::parse(size_t part) const {
  // The IR may point into bytecode, so that is not copied.
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      parts.empty()
          ? llvm::MemoryBuffer::getMemBuffer(whole)
          : llvm::MemoryBuffer::getMemBufferCopy(
                std::string(parts[part].second, '\n') + parts[part].first,
                whole.getBufferIdentifier()),
      SMLoc());
  return parseSourceFile<ModuleOp>(sources, context);
}

} // namespace mlir::ext
