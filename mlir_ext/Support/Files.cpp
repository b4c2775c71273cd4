//===- Files.cpp - Writes that lose nothing -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <sys/file.h>
#include <tuple>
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

/// Standard output or standard error, if `path` leads to it.
static std::optional<int> findStandardStream(StringRef path) {
  if (path == "-")
    return STDOUT_FILENO;
  fs::file_status named, open;
  if (!fs::status(path, named))
    for (int descriptor : {STDOUT_FILENO, STDERR_FILENO})
      if (!fs::status(descriptor, open) && fs::equivalent(named, open))
        return descriptor;
  return std::nullopt;
}

bool isStream(StringRef path) {
  return findStandardStream(path) || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/") ||
         (fs::exists(path) && !fs::is_regular_file(path) &&
          !fs::is_directory(path));
}

/// Writes a draft beside `target`, and renames it. `old` is the file there.
static Error replaceByDraft(StringRef target, const fs::file_status &old,
                            StringRef contents) {
  // `fs::TempFile` would replace each % in the name of the directory too.
  SmallString<32> name;
  fs::createUniquePath(".mlir-ext-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  SmallString<128> draft = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(draft, name);
  int descriptor = -1;
  if (std::error_code error =
          fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew))
    return errorCodeToError(error);
  llvm::FileRemover remover(draft);
  llvm::raw_fd_ostream file(descriptor, /*shouldClose=*/true);
  if (fs::exists(old)) {
    // Not everyone who may write a file may give one away.
    std::ignore =
        fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
    if (std::error_code error =
            fs::setPermissions(descriptor, old.permissions()))
      return errorCodeToError(error);
  }
  if (Error failure = write(file, contents))
    return failure;
  return errorCodeToError(fs::rename(draft, target));
}

Error replaceFile(StringRef path, StringRef contents) {
  if (std::optional<int> descriptor = findStandardStream(path)) {
    llvm::raw_fd_ostream stream(*descriptor, /*shouldClose=*/false);
    return write(stream, contents);
  }
  // A link to a file that is yet to be made has nothing to lose.
  if (isStream(path) || (fs::is_symlink_file(path) && !fs::exists(path))) {
    std::error_code error;
    llvm::raw_fd_ostream stream(path, error, fs::OF_Append);
    return error ? errorCodeToError(error) : write(stream, contents);
  }
  fs::file_status old;
  if (fs::status(path, old))
    return replaceByDraft(path, old, contents);
  SmallString<128> target;
  std::error_code error = fs::access(path, fs::AccessMode::Write);
  if (!error)
    error = fs::real_path(path, target);
  return error ? errorCodeToError(error)
               : replaceByDraft(target, old, contents);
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
