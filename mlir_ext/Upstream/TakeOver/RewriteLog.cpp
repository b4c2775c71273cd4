//===- RewriteLog.cpp - Lists and limits rewrites -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/RewriteLog.h"

#include "mlir_ext/Support/Files.h"
#include "mlir_ext/Upstream/TakeOver/Environment.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <unistd.h>

namespace mlir::ext::detail {

static constexpr const char *kLog = "MLIR_EXT_LOG";
static constexpr const char *kLimit = "MLIR_EXT_LIMIT";

void refuse(const char *variable, const Twine &problem) {
  // `llvm::errs()` may be gone by now.
  llvm::raw_fd_ostream(STDERR_FILENO, /*shouldClose=*/false)
      << "mlir_ext: error: " << variable << "=" << getVariable(variable) << ": "
      << problem << "\n";
  // Other threads are at work, so no destructor may run.
  std::_Exit(EXIT_FAILURE);
}

std::optional<llvm::sys::fs::FileLocker> RewriteLog::catchUp() {
  if (descriptor < 0 || !file)
    return std::nullopt;
  llvm::Expected<llvm::sys::fs::FileLocker> lock = file->lock();
  if (!lock)
    refuse(kLog, toString(lock.takeError()));
  SmallString<1024> added;
  lseek(descriptor, static_cast<off_t>(numBytesCounted), SEEK_SET);
  if (llvm::Error error = llvm::sys::fs::readNativeFileToEOF(descriptor, added))
    refuse(kLog, toString(std::move(error)));
  numBytesCounted += added.size();
  numRewrites += llvm::count_if(llvm::split(added, '\n'), [](StringRef line) {
    return !line.empty() && !line.starts_with(R"({"attempt")");
  });
  return std::move(*lock);
}

bool RewriteLog::isWanted() {
  return !getVariable(kLog).empty() || !getVariable(kLimit).empty();
}

RewriteLog::RewriteLog() {
  StringRef number = getVariable(kLimit);
  if (number.contains(':'))
    std::tie(limitedPass, number) = number.rsplit(':');
  if (!number.empty() && number.getAsInteger(/*Radix=*/10, limit))
    refuse(kLimit, "expected COUNT or PASS:COUNT");
  StringRef path = getVariable(kLog);
  if (path.empty())
    return;
  namespace fs = llvm::sys::fs;
  std::error_code error;
  if (isStream(path))
    file.emplace(path, error, fs::OF_Append);
  else
    error = fs::openFileForReadWrite(path, descriptor, fs::CD_OpenAlways,
                                     fs::OF_Append);
  if (error)
    refuse(kLog, error.message());
  if (!file)
    file.emplace(descriptor, /*shouldClose=*/true);
}

void RewriteLog::run(StringRef pass, function_ref<void()> attempt,
                     const RewriteAction &action) {
  if (!limitedPass.empty() && pass != limitedPass)
    return attempt();
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  Entry entry{pass, action, op->getName(), op->getLoc()};
  if (limit != std::numeric_limits<uint64_t>::max()) {
    std::scoped_lock lock(mutex);
    auto turn = catchUp();
    if (numRewrites >= limit)
      return;
    // An attempt that crashes or hangs cannot be listed afterwards.
    if (numRewrites + 1 == limit)
      write(entry, limit, /*isAttempt=*/true);
  }
  attempt();
  if (!action.hasSucceeded())
    return;
  std::scoped_lock lock(mutex);
  auto turn = catchUp();
  write(entry, numRewrites + 1, /*isAttempt=*/false);
  // A line in a file is counted when it is read back.
  numRewrites += descriptor < 0;
}

void RewriteLog::write(const Entry &entry, uint64_t number, bool isAttempt) {
  if (!file)
    return;
  std::string place;
  llvm::raw_string_ostream(place) << entry.location;
  llvm::json::Object line{
      {"number", number},
      {"pass", llvm::json::fixUTF8(entry.pass)},
      {"rewrite", llvm::json::fixUTF8(entry.action.getName())},
      {"op", llvm::json::fixUTF8(entry.op.getStringRef())},
      {"location", llvm::json::fixUTF8(place)}};
  if (isAttempt)
    line["attempt"] = true;
  *file << llvm::json::Value(std::move(line)) << '\n';
  // The wrong rewrite may well end in a crash.
  file->flush();
}

} // namespace mlir::ext::detail
