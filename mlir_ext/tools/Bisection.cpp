//===- Bisection.cpp - The search for the first bad rewrite ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/Bisection.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <sched.h>

namespace mlir::ext::detail {

void fail(const Twine &message) {
  llvm::WithColor::error() << message << "\n";
  llvm::sys::RunInterruptHandlers();
  std::exit(EXIT_FAILURE);
}

ScratchFile::ScratchFile(StringRef suffix) {
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("mlir-ext-bisect", suffix, path))
    fail("cannot create a temporary file: " + error.message());
  remover.setFile(path);
  llvm::sys::RemoveFileOnSignal(path);
}

bool succeeds(ArrayRef<std::string> command) {
  auto program = llvm::sys::findProgramByName(command.front());
  std::string message;
  bool didNotStart = false;
  int status = llvm::sys::ExecuteAndWait(program ? *program : command.front(),
                                         llvm::to_vector_of<StringRef>(command),
                                         std::nullopt, {"", "", ""}, 0, 0,
                                         &message, &didNotStart);
  if (didNotStart)
    fail("cannot run '" + command.front() + "': " + message);
  return status == 0;
}

uint64_t findFirstBad(uint64_t bad, function_ref<bool(uint64_t)> isGood) {
  return *llvm::partition_point(
      llvm::seq<uint64_t>(std::min<uint64_t>(1, bad), bad), isGood);
}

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

struct CommandTrial {
  bool isGood = false;
  std::vector<Logged> rewrites;
};
} // namespace

/// Allows `limit` rewrites in `pass`, or in all passes if that is empty.
static CommandTrial run(ArrayRef<std::string> command, StringRef pass,
                        uint64_t limit) {
  ScratchFile log("log");
  setenv("MLIR_EXT_LOG", log.path.c_str(), /*replace=*/1);
  setenv("MLIR_EXT_LIMIT", (pass + ":" + Twine(limit)).str().c_str(),
         /*replace=*/1);
  CommandTrial trial{succeeds(command), {}};
  auto text = llvm::MemoryBuffer::getFile(log.path);
  if (!text)
    fail("cannot read '" + log.path + "': " + text.getError().message());
  for (llvm::line_iterator line(**text); !line.is_at_end(); ++line)
    if (llvm::Error error = llvm::json::parse<Logged>(*line).moveInto(
            trial.rewrites.emplace_back()))
      fail(toString(std::move(error)));
  return trial;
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
static std::string findGuiltyPass(ArrayRef<std::string> command,
                                  const CommandTrial &whole) {
  SmallVector<std::string> passes = {""};
  for (const Logged &logged : whole.rewrites)
    if (!llvm::is_contained(passes, logged.pass))
      passes.push_back(logged.pass);
  for (const std::string &pass : passes)
    if (run(command, pass, 0).isGood)
      return pass;
  if (whole.rewrites.empty())
    fail("the take-over made no rewrite; MLIR_EXT_STATUS=1 shows whether it is "
         "active");
  fail("the command fails even without the rewrites of all passes, or of any "
       "one");
}

void bisectCommand(ArrayRef<std::string> command, StringRef preload) {
  if (!preload.empty()) {
    SmallString<128> path;
    if (std::error_code error = llvm::sys::fs::real_path(preload, path))
      fail("'" + preload + "': " + error.message());
    if (path.find_first_of(" :") != StringRef::npos)
      fail("LD_PRELOAD cannot name '" + path +
           "', as it has a space or a colon");
    setenv("LD_PRELOAD", path.c_str(), /*replace=*/1);
  }
  keepToOneProcessor();

  CommandTrial whole = run(command, "", std::numeric_limits<uint64_t>::max());
  if (whole.isGood)
    fail(
        "the command succeeds; if it fails without the take-over, a correction "
        "has mended it, and MLIR_EXT_CORRECTIONS=0 brings the fault back");
  std::string pass = findGuiltyPass(command, whole);
  // The bad one is past the end of the log if it crashes or hangs.
  uint64_t bad = findFirstBad(whole.rewrites.size() + 1, [&](uint64_t limit) {
    return run(command, pass, limit).isGood;
  });

  CommandTrial failing = run(command, pass, bad);
  if (failing.isGood || failing.rewrites.empty() ||
      failing.rewrites.back().number != bad)
    fail("the command does not fail in the same way each time");
  const Logged &last = failing.rewrites.back();
  llvm::outs() << (last.isAttempt ? "attempt that crashes or hangs: "
                                  : "first bad rewrite: ")
               << last.rewrite << "\n  in pass " << last.pass << "\n  at "
               << last.location << "\n  on " << last.op
               << "\n  to stop just after it, set MLIR_EXT_LIMIT=" << pass
               << (pass.empty() ? "" : ":") << bad
               << " and MLIR_EXT_LOG to a new file, and use one thread\n";
}

} // namespace mlir::ext::detail
