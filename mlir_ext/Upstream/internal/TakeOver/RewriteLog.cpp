//===- RewriteLog.cpp - Lists and limits rewrites -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/internal/TakeOver/RewriteLog.h"

#include "mlir_ext/Support/Utf8.h"
#include "mlir_ext/Upstream/internal/TakeOver/Environment.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::ext::detail {

static constexpr const char *kLog = "MLIR_EXT_LOG";
static constexpr const char *kLimit = "MLIR_EXT_LIMIT";

[[noreturn]] static void refuse(const char *variable, const Twine &problem) {
  llvm::errs() << "mlir_ext: error: " << variable << "="
               << getVariable(variable) << ": " << problem << "\n";
  // Other threads are at work, so no destructor may run.
  std::_Exit(EXIT_FAILURE);
}

std::unique_ptr<llvm::raw_fd_ostream>
openOutput(const char *variable, llvm::sys::fs::OpenFlags flags) {
  StringRef path = getVariable(variable);
  if (path.empty())
    return nullptr;
  std::error_code error;
  auto file = std::make_unique<llvm::raw_fd_ostream>(path, error, flags);
  if (error)
    refuse(variable, error.message());
  return file;
}

/// The processes of one command share a count by going on from the log.
static uint64_t countLoggedRewrites() {
  StringRef path = getVariable(kLog);
  if (!llvm::sys::fs::is_regular_file(path))
    return 0;
  auto text = llvm::MemoryBuffer::getFile(path);
  if (!text)
    refuse(kLog, text.getError().message());
  return llvm::count_if(
      llvm::split((*text)->getBuffer(), '\n'), [](StringRef line) {
        return !line.empty() && !line.starts_with(R"({"attempt")");
      });
}

bool RewriteLog::isWanted() {
  return !getVariable(kLog).empty() || !getVariable(kLimit).empty();
}

RewriteLog::RewriteLog() : file(openOutput(kLog, llvm::sys::fs::OF_Append)) {
  StringRef number = getVariable(kLimit);
  if (number.contains(':'))
    std::tie(limitedPass, number) = number.rsplit(':');
  if (!number.empty() && number.getAsInteger(/*Radix=*/10, limit))
    refuse(kLimit, "expected COUNT or PASS:COUNT");
  if (file)
    numRewrites = countLoggedRewrites();
}

void RewriteLog::run(StringRef pass, function_ref<void()> attempt,
                     const RewriteAction &action) {
  if (!limitedPass.empty() && pass != limitedPass)
    return attempt();
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  Entry entry{pass, action, op->getName(), op->getLoc()};
  {
    std::scoped_lock lock(mutex);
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
  write(entry, ++numRewrites, /*isAttempt=*/false);
}

void RewriteLog::write(const Entry &entry, uint64_t number, bool isAttempt) {
  if (!file)
    return;
  std::string place;
  llvm::raw_string_ostream(place) << entry.location;
  llvm::json::Object line{{"number", number},
                          {"pass", asUtf8(entry.pass)},
                          {"rewrite", asUtf8(entry.action.getName())},
                          {"op", asUtf8(entry.op.getStringRef())},
                          {"location", asUtf8(place)}};
  if (isAttempt)
    line["attempt"] = true;
  *file << llvm::json::Value(std::move(line)) << '\n';
  // The wrong rewrite may well end in a crash.
  file->flush();
}

} // namespace mlir::ext::detail
