//===- CommandBisection.cpp - Bisects any compiler's rewrites -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/CommandBisection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <sched.h>

namespace mlir::ext {
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

namespace {
/// A line of the take-over's log.
struct Logged {
  uint64_t number = 0;
  std::string pass, rewrite, op, location;
  /// Whether it was written before the attempt, which may then have failed.
  bool isAttempt = false;
};

bool fromJSON(const llvm::json::Value &value, Logged &logged,
              llvm::json::Path path) {
  llvm::json::ObjectMapper fields(value, path);
  return fields && fields.map("number", logged.number) &&
         fields.map("pass", logged.pass) &&
         fields.map("rewrite", logged.rewrite) && fields.map("op", logged.op) &&
         fields.map("location", logged.location) &&
         fields.mapOptional("attempt", logged.isAttempt);
}

struct Run {
  bool isGood = false;
  std::vector<Logged> rewrites;
};
} // namespace

static constexpr uint64_t kAll = std::numeric_limits<uint64_t>::max();

/// Allows `limit` rewrites in `pass`, or in all passes if that is empty.
static Expected<Run> run(ArrayRef<std::string> command, StringRef pass,
                         uint64_t limit) {
  SmallString<128> log;
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("mlir-ext-bisect", "log", log))
    return llvm::errorCodeToError(error);
  llvm::FileRemover remover(log);
  setenv("MLIR_EXT_LOG", log.c_str(), /*replace=*/1);
  setenv("MLIR_EXT_LIMIT", (pass + ":" + Twine(limit)).str().c_str(),
         /*replace=*/1);
  auto program = llvm::sys::findProgramByName(command.front());
  std::string message;
  bool didNotStart = false;
  Run result;
  result.isGood = llvm::sys::ExecuteAndWait(
                      program ? *program : command.front(),
                      llvm::to_vector_of<StringRef>(command), std::nullopt,
                      {"", "", ""}, 0, 0, &message, &didNotStart) == 0;
  if (didNotStart)
    return createStringError("cannot run '" + command.front() +
                             "': " + message);
  auto text = llvm::MemoryBuffer::getFile(log);
  if (!text)
    return llvm::createFileError(log, text.getError());
  for (llvm::line_iterator line(**text); !line.is_at_end(); ++line)
    if (Error error = llvm::json::parse<Logged>(*line).moveInto(
            result.rewrites.emplace_back()))
      return std::move(error);
  return result;
}

/// On one processor, MLIR runs the passes on its functions in order.
static void keepToOneProcessor() {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof(one), &one);
}

/// A pass whose rewrites the command can do without, or the empty name for all
/// passes. A lowering is not such a pass.
static Expected<std::string> findGuiltyPass(ArrayRef<std::string> command,
                                            const Run &whole) {
  SmallVector<std::string> passes = {""};
  for (const Logged &logged : whole.rewrites)
    if (!llvm::is_contained(passes, logged.pass))
      passes.push_back(logged.pass);
  for (const std::string &pass : passes) {
    Expected<Run> without = run(command, pass, 0);
    if (!without)
      return without.takeError();
    if (without->isGood)
      return pass;
  }
  if (whole.rewrites.empty())
    return createStringError("the take-over made no rewrite; MLIR_EXT_STATUS=1 "
                             "shows whether it is active");
  return createStringError("the command fails even without the rewrites of all "
                           "passes, or of any one");
}

Error bisectCommand(ArrayRef<std::string> command, StringRef preload,
                    raw_ostream &os) {
  if (!preload.empty()) {
    SmallString<128> path;
    if (std::error_code error = llvm::sys::fs::real_path(preload, path))
      return llvm::createFileError(preload, error);
    if (path.find_first_of(" :") != StringRef::npos)
      return createStringError("LD_PRELOAD cannot name '" + path +
                               "', as it has a space or a colon");
    setenv("LD_PRELOAD", path.c_str(), /*replace=*/1);
  }
  keepToOneProcessor();
  Run failing;
  if (Error error = run(command, "", kAll).moveInto(failing))
    return error;
  if (failing.isGood)
    return createStringError(
        "the command succeeds; if it fails without the take-over, a correction "
        "has mended it, and MLIR_EXT_CORRECTIONS=0 brings the fault back");
  std::string pass;
  if (Error error = findGuiltyPass(command, failing).moveInto(pass))
    return error;

  // The bad one is past the end of the log if it crashes or hangs.
  uint64_t good = 0;
  uint64_t bad = failing.rewrites.size() + 1;
  while (bad - good > 1) {
    uint64_t middle = good + (bad - good) / 2;
    Expected<Run> trial = run(command, pass, middle);
    if (!trial)
      return trial.takeError();
    (trial->isGood ? good : bad) = middle;
  }
  if (Error error = run(command, pass, bad).moveInto(failing))
    return error;
  if (failing.isGood || failing.rewrites.empty() ||
      failing.rewrites.back().number != bad)
    return createStringError("the command does not fail in the same way each "
                             "time");
  const Logged &last = failing.rewrites.back();
  os << (last.isAttempt ? "attempt that crashes or hangs: "
                        : "first bad rewrite: ")
     << last.rewrite << "\n  in pass " << last.pass << "\n  at "
     << last.location << "\n  on " << last.op
     << "\n  to stop just after it, set MLIR_EXT_LIMIT=" << pass
     << (pass.empty() ? "" : ":") << bad
     << " and MLIR_EXT_LOG to a new file, and use one thread\n";
  return Error::success();
}

} // namespace mlir::ext
