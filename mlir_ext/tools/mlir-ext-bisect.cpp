//===- mlir-ext-bisect.cpp - Finds the first bad rewrite ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Support/Printing.h"
#include "mlir_ext/tools/CommandBisection.h"
#include "mlir_ext/tools/LoadPlugin.h"
#include "mlir_ext/tools/Nesting.h"
#include "mlir_ext/tools/ToolSetUp.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
namespace cl = llvm::cl;

static cl::list<std::string> positionals(
    cl::Positional, cl::OneOrMore,
    cl::desc("<input file>, or with --command: -- <program> <arguments>"));
static cl::opt<bool> bisectsCommand(
    "command", cl::desc("Bisect a command that runs any compiler under the "
                        "take-over, and exits with 0 if its result is good"));
static cl::opt<std::string>
    preload("preload", cl::value_desc("library"),
            cl::desc("With --command: libMlirExtTakeOver.so, unless the "
                     "compiler links the take-over"));
static cl::opt<std::string>
    pipeline("pipeline", cl::init("builtin.module(ext-canonicalize)"),
             cl::desc("The passes to run, as for --pass-pipeline"));
static cl::opt<std::string>
    checkProgram("check", cl::value_desc("program"),
                 cl::desc("Gets a file of IR, and exits with 0 if it is good"));
static cl::list<std::string>
    checkArguments("check-arg", cl::desc("An argument to put before the file"));
static cl::list<std::string>
    pluginPaths("load-plugin", cl::value_desc("library"),
                cl::desc("An mlir-opt plugin with passes or dialects"));
static cl::opt<bool> allowsUnregistered("allow-unregistered-dialect",
                                        cl::desc("Accept ops of any dialect"));

[[noreturn]] static void fail(const Twine &message) {
  llvm::WithColor::error() << message << "\n";
  std::exit(EXIT_FAILURE);
}

namespace {
struct Trial {
  /// The attempts that the drivers made or were denied.
  uint64_t numAttempts = 0;
  /// Of the last attempt that was allowed.
  std::string description;
  bool isGood = false;
};

class Bisection {
public:
  Bisection(const DialectRegistry &registry, llvm::MemoryBufferRef input)
      : registry(registry), input(input) {}

  /// Runs the pipeline with only the first `limit` attempts, and checks it.
  Trial run(uint64_t limit) const;

private:
  static bool passesCheck(Operation *op);

  const DialectRegistry &registry;
  llvm::MemoryBufferRef input;
};
} // namespace

bool Bisection::passesCheck(Operation *op) {
  int descriptor = 0;
  SmallString<128> path;
  if (std::error_code error = llvm::sys::fs::createTemporaryFile(
          "mlir-ext-bisect", "mlir", descriptor, path))
    fail("cannot create a temporary file: " + error.message());
  std::string message;
  bool didNotStart = false;
  int status = 0;
  {
    llvm::FileRemover remover(path);
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true) << *op << "\n";
    SmallVector<StringRef> arguments = {checkProgram};
    llvm::append_range(arguments, checkArguments);
    arguments.push_back(path);
    auto program = llvm::sys::findProgramByName(checkProgram);
    status = llvm::sys::ExecuteAndWait(
        program ? *program : checkProgram.getValue(), arguments, std::nullopt,
        {"", "", ""}, 0, 0, &message, &didNotStart);
  }
  if (didNotStart)
    fail("cannot run '" + checkProgram + "': " + message);
  return status == 0;
}

Trial Bisection::run(uint64_t limit) const {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(allowsUnregistered);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input), SMLoc());
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  FailureOr<OpPassManager> parsed = parsePassPipeline(pipeline, llvm::errs());
  if (!module || failed(parsed))
    std::exit(EXIT_FAILURE);
  PassManager passes(&context);
  static_cast<OpPassManager &>(passes) = std::move(*parsed);

  Trial trial;
  context.registerActionHandler(
      [&](function_ref<void()> transform, const tracing::Action &action) {
        const auto *rewrite = dyn_cast<ext::RewriteAction>(&action);
        if (rewrite && ++trial.numAttempts == limit) {
          auto *op = cast<Operation *>(action.getContextIRUnits().front());
          llvm::raw_string_ostream(trial.description)
              << rewrite->getName() << "\n  at " << op->getLoc() << "\n  on "
              << ext::detail::printBriefly(op);
        }
        if (!rewrite || trial.numAttempts <= limit)
          transform();
      });
  trial.isGood = succeeded(passes.run(*module)) && passesCheck(*module);
  return trial;
}

static int run(int argc, char **argv) {
  llvm::InitLLVM initialize(argc, argv);
  DialectRegistry registry;
  ext::setUpTool(registry);
  cl::ParseCommandLineOptions(
      argc, argv, "Finds the first rewrite after which a check fails\n");
  if (bisectsCommand) {
    if (llvm::Error error =
            ext::bisectCommand(positionals, preload, llvm::outs()))
      fail(toString(std::move(error)));
    return EXIT_SUCCESS;
  }
  if (positionals.size() != 1 || checkProgram.empty())
    fail("expected one input file and --check, or --command");
  for (const std::string &path : pluginPaths)
    if (failed(ext::loadPlugin(path, registry)))
      return EXIT_FAILURE;
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> input =
      openInputFile(positionals.front(), &message);
  if (!input)
    fail(message);
  if (failed(ext::checkNesting(*input, registry)))
    return EXIT_FAILURE;

  Bisection bisection(registry, *input);
  Trial whole = bisection.run(std::numeric_limits<uint64_t>::max());
  if (whole.isGood)
    fail("the check passes after the whole pipeline");
  if (!bisection.run(0).isGood)
    fail("the check fails even without any rewrite of our drivers");
  uint64_t good = 0;
  uint64_t bad = whole.numAttempts;
  while (bad - good > 1) {
    uint64_t middle = good + (bad - good) / 2;
    (bisection.run(middle).isGood ? good : bad) = middle;
  }
  llvm::outs() << "first bad rewrite: " << bisection.run(bad).description
               << "\n  attempt " << bad << " of " << whole.numAttempts
               << "; to stop just after it, pass --mlir-disable-threading "
                  "--mlir-debug-counter=ext-rewrite-count="
               << bad << " to mlir-ext-opt\n";
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  return ext::runWithLargeStack([&] { return run(argc, argv); });
}
