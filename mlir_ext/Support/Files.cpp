//===- Files.cpp - Writes that lose nothing -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <sys/file.h>
#include <unistd.h>

namespace mlir::ext::detail {
namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::errorCodeToError;

static Error write(llvm::raw_fd_ostream &file, StringRef contents) {
  file << contents;
  file.flush();
  std::error_code error = file.error();
  file.clear_error();
  return errorCodeToError(error);
}

bool isStream(StringRef path) {
  return path == "-" || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") ||
         (fs::exists(path) && !fs::is_regular_file(path) &&
          !fs::is_directory(path));
}

Error replaceFile(StringRef path, StringRef contents) {
  std::error_code error;
  // A link to a file that is yet to be made has nothing to lose.
  if (isStream(path) || (fs::is_symlink_file(path) && !fs::exists(path))) {
    llvm::raw_fd_ostream stream(path, error);
    return error ? errorCodeToError(error) : write(stream, contents);
  }
  SmallString<128> target = path;
  llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(path);
  if (permissions && ((error = fs::access(path, fs::AccessMode::Write)) ||
                      (error = fs::real_path(path, target))))
    return errorCodeToError(error);
  SmallString<128> model = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(model, ".mlir-ext-%%%%%%%%");
  llvm::Expected<fs::TempFile> draft = fs::TempFile::create(model);
  if (!draft)
    return draft.takeError();
  llvm::raw_fd_ostream file(draft->FD, /*shouldClose=*/false);
  if (Error failure = write(file, contents))
    return llvm::joinErrors(std::move(failure), draft->discard());
  if (permissions && (error = fs::setPermissions(draft->FD, *permissions)))
    return llvm::joinErrors(errorCodeToError(error), draft->discard());
  return draft->keep(target);
}

Error updateFile(StringRef path,
                 function_ref<llvm::Expected<std::string>(StringRef)> update) {
  auto replaceFrom = [&](StringRef old) {
    llvm::Expected<std::string> contents = update(old);
    return contents ? replaceFile(path, *contents) : contents.takeError();
  };
  if (isStream(path))
    return replaceFrom("");
  while (true) {
    int descriptor = -1;
    if (std::error_code error = fs::openFileForReadWrite(
            path, descriptor, fs::CD_OpenAlways, fs::OF_None))
      return errorCodeToError(error);
    llvm::raw_fd_ostream closer(descriptor, /*shouldClose=*/true);
    // Unlike LLVM's lock, this one keeps the threads of a process apart too.
    if (llvm::sys::RetryAfterSignal(-1, flock, descriptor, LOCK_EX) != 0)
      return errorCodeToError(llvm::errnoAsErrorCode());
    // Whoever had the lock has put another file in its place.
    fs::file_status locked, current;
    if (std::error_code error = fs::status(descriptor, locked))
      return errorCodeToError(error);
    if (fs::status(path, current) || !fs::equivalent(locked, current))
      continue;
    auto old =
        llvm::MemoryBuffer::getOpenFile(descriptor, path, locked.getSize());
    return old ? replaceFrom((*old)->getBuffer())
               : errorCodeToError(old.getError());
  }
}

} // namespace mlir::ext::detail
