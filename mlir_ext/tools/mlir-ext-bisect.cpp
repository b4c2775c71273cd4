//===- mlir-ext-bisect.cpp - Finds the first bad rewrite ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Support/Files.h"
#include "mlir_ext/Support/Printing.h"
#include "mlir_ext/Support/Subprocess.h"
#include "mlir_ext/Validate/Check/PipelineCheck.h"
#include "mlir_ext/tools/Bisection.h"
#include "mlir_ext/tools/InputFile.h"
#include "mlir_ext/tools/LoadPlugin.h"
#include "mlir_ext/tools/Nesting.h"
#include "mlir_ext/tools/ToolSetUp.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::ext::detail;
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
static cl::opt<unsigned> timeout(
    "timeout", cl::init(60),
    cl::desc("The seconds after which a pass counts as hung; 0 for no limit"));
static cl::opt<bool> allowsUnregistered("allow-unregistered-dialect",
                                        cl::desc("Accept ops of any dialect"));

namespace {
struct PipelineTrial {
  /// The attempts that the drivers made or were denied, up to a crash or a
  /// hang.
  uint64_t numAttempts = 0;
  /// Such as "crashes", if the pipeline did not come to its end.
  std::string death;
  bool isGood = false;
};

/// Each run of the pipeline has a process of its own, as a rewrite may crash.
class Bisection {
public:
  Bisection(ModuleOp module, PassManager &passes)
      : module(module), passes(passes) {}

  /// Runs the pipeline with only the first `limit` attempts, and checks it.
  PipelineTrial run(uint64_t limit) const;
  /// What the attempt with this number is, and where.
  std::string describe(uint64_t number) const;

private:
  using Filter =
      function_ref<bool(const ext::RewriteAction &, uint64_t number)>;
  /// Makes the attempts that `isAllowed`.
  LogicalResult runPasses(Progress &progress, Filter isAllowed) const;
  static bool passesCheck(StringRef text);

  ModuleOp module;
  PassManager &passes;
};
} // namespace

bool Bisection::passesCheck(StringRef text) {
  ScratchFile file("mlir");
  if (llvm::Error error = replaceFile(file.path, text))
    fail("cannot write '" + file.path + "': " + toString(std::move(error)));
  std::vector<std::string> command = {checkProgram};
  llvm::append_range(command, checkArguments);
  command.emplace_back(file.path.str());
  return succeeds(command);
}

LogicalResult Bisection::runPasses(Progress &progress, Filter isAllowed) const {
  uint64_t count = 0;
  // The time runs only while this is not 0.
  progress.step = 1;
  passes.getContext()->registerActionHandler(
      [&](function_ref<void()> transform, const tracing::Action &action) {
        progress.numPasses += isa<PassExecutionAction>(action);
        const auto *rewrite = dyn_cast<ext::RewriteAction>(&action);
        if (rewrite)
          progress.step = ++count + 1;
        if (!rewrite || isAllowed(*rewrite, count))
          transform();
      });
  return passes.run(module);
}

PipelineTrial Bisection::run(uint64_t limit) const {
  ChildResult result = runInChild(
      [&](Progress &progress) {
        std::string text;
        if (succeeded(runPasses(progress, [&](const auto &, uint64_t number) {
              return number <= limit;
            })))
          llvm::raw_string_ostream(text) << *ModuleOp(module) << "\n";
        return text;
      },
      timeout, /*tick=*/nullptr);
  return {result.lastStep - 1, result.death,
          result.output && !result.output->empty() &&
              passesCheck(*result.output)};
}

std::string Bisection::describe(uint64_t wanted) const {
  auto task = [&](Progress &progress) {
    std::string description;
    ScopedDiagnosticHandler quiet(passes.getContext(), [](Diagnostic &) {});
    (void)runPasses(
        progress, [&](const ext::RewriteAction &rewrite, uint64_t number) {
          auto *op = cast<Operation *>(rewrite.getContextIRUnits().front());
          if (number == wanted)
            llvm::raw_string_ostream(description)
                << rewrite.getName() << "\n  at " << op->getLoc() << "\n  on "
                << printBriefly(op);
          return number < wanted;
        });
    return description;
  };
  return runInChild(task, timeout, /*tick=*/nullptr).output.value_or("unknown");
}

static int run(int argc, char **argv) {
  llvm::InitLLVM initialize(argc, argv);
  DialectRegistry registry;
  ext::setUpTool(registry);
  cl::ParseCommandLineOptions(
      argc, argv, "Finds the first rewrite after which a check fails\n");
  if (bisectsCommand) {
    bisectCommand(positionals, preload);
    return EXIT_SUCCESS;
  }
  if (positionals.size() != 1 || checkProgram.empty())
    fail("expected one input file and --check, or --command");
  if (failed(ext::loadPlugins(pluginPaths, registry)))
    return EXIT_FAILURE;
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(allowsUnregistered);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  std::optional<ext::InputFile> input = ext::InputFile::open(
      positionals.front(), /*splits=*/false, sources, context);
  OwningOpRef<ModuleOp> module = input ? input->parse(0) : nullptr;
  PassManager passes(&context);
  if (!module || failed(parsePipeline(pipeline, passes)))
    return EXIT_FAILURE;
  passes.enableVerifier();

  Bisection bisection(*module, passes);
  PipelineTrial whole = bisection.run(std::numeric_limits<uint64_t>::max());
  if (whole.isGood)
    fail("the check passes after the whole pipeline");
  if (!bisection.run(0).isGood)
    fail("the check fails even without any rewrite of our drivers");
  uint64_t bad = findFirstBad(whole.numAttempts, [&](uint64_t limit) {
    return bisection.run(limit).isGood;
  });
  std::string death = bisection.run(bad).death;
  llvm::outs() << "first bad rewrite: " << bisection.describe(bad)
               << (death.empty() ? "" : "\n  with it, the pipeline " + death)
               << "\n  attempt " << bad << " of " << whole.numAttempts
               << "; to stop just after it, pass --mlir-disable-threading "
                  "--mlir-debug-counter=ext-rewrite-count="
               << bad << " to mlir-ext-opt\n";
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  return ext::runWithLargeStack([&] { return run(argc, argv); });
}
