//===- CheckMain.cpp - mlir-ext-check as a library ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/CheckMain.h"

#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/Validate/Check/PipelineCheck.h"
#include "mlir_ext/tools/InputFile.h"
#include "mlir_ext/tools/LoadPlugin.h"
#include "mlir_ext/tools/Nesting.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <chrono>
#include <map>

namespace mlir::ext {
using namespace detail;
namespace cl = llvm::cl;

namespace {
enum Status : uint8_t { NoDifference = 0, Fault = 1, NotChecked = 2 };

struct CommandLine {
  cl::OptionCategory category{"Options of the check"};
  cl::list<std::string> paths{cl::Positional, cl::cat(category),
                              cl::desc("<input> | <before> <after>")};
  cl::opt<std::string> pipeline{
      "pipeline", cl::cat(category),
      cl::desc("The passes to check, as for --pass-pipeline")};
  cl::opt<bool> eachRewrite{
      "each-rewrite", cl::cat(category),
      cl::desc("Check after each rewrite of our drivers, which also finds a "
               "fault that a later rewrite hides")};
  cl::opt<unsigned> numInputs{"inputs", cl::cat(category),
                              cl::init(CompareOptions().numInputs),
                              cl::desc("The inputs to run each function on")};
  cl::opt<uint64_t> seed{"seed", cl::cat(category),
                         cl::init(CompareOptions().seed),
                         cl::desc("Picks the inputs")};
  cl::opt<int64_t> maxSteps{"max-steps", cl::cat(category),
                            cl::init(CompareOptions().maxSteps),
                            cl::desc("The limit of one run of a function")};
  cl::opt<bool> poisonInputs{"poison-inputs", cl::cat(category),
                             cl::desc("Put poison into some inputs")};
  cl::opt<unsigned> timeout{
      "timeout", cl::cat(category), cl::init(PipelineOptions().timeout),
      cl::desc(
          "The seconds after which a pass is taken to hang; 0 for no limit")};
  cl::opt<bool> splits{
      "split-input-file", cl::cat(category),
      cl::desc("Check each part between '// -----' lines on its own")};
  cl::opt<bool> allowsUnregistered{"allow-unregistered-dialect",
                                   cl::cat(category),
                                   cl::desc("Accept ops of any dialect")};

  cl::opt<bool> allowsUnchecked{
      "allow-unchecked", cl::cat(category),
      cl::desc("Exit with 0 if only some functions could be checked")};
  cl::list<std::string> plugins{
      "load-plugin", cl::cat(category), cl::value_desc("library"),
      cl::desc("An mlir-opt plugin with passes or dialects")};

  /// What is wrong with it, or "".
  StringRef findMistake() const;
  CompareOptions getCompareOptions() const {
    return {numInputs, seed, maxSteps, poisonInputs};
  }
};

/// Prints the reports on the parts of a file, and adds them up.
class Summary {
public:
  void add(const Report &report);
  void addUnreadablePart() { ++numFailures; }
  Status finish(bool allowsUnchecked) const;

private:
  int64_t numFaults = 0;
  int64_t numFailures = 0;
  int64_t numAgreeing = 0;
  int64_t numRuns = 0;
  int64_t numUnchecked = 0;
};
} // namespace

StringRef CommandLine::findMistake() const {
  constexpr int64_t largestLimit = int64_t{1} << 40;
  if (paths.size() != (pipeline.empty() ? 2 : 1))
    return "give one file and --pipeline, or two files to compare";
  if (llvm::count(paths, "-") > 1)
    return "only one file can come from standard input";
  if (numInputs < 1 || numInputs > 1000000)
    return "--inputs must be from 1 to 1000000";
  if (maxSteps < 100 || maxSteps > largestLimit)
    return "--max-steps must be from 100 to 2^40";
  return "";
}

void Summary::add(const Report &report) {
  if (report.finding)
    report.finding->print(llvm::outs());
  if (!report.failure.empty())
    llvm::WithColor::error() << report.failure << "\n";
  for (const UncheckedFunction &function : report.unchecked)
    llvm::outs() << function.location << ": unchecked: " << function.name
                 << ": " << function.explanation << "\n";
  numFaults += report.finding.has_value();
  numFailures += !report.failure.empty();
  numAgreeing += report.numAgreeing;
  numRuns += report.numRuns;
  numUnchecked += static_cast<int64_t>(report.unchecked.size());
}

Status Summary::finish(bool allowsUnchecked) const {
  llvm::outs() << "faults: " << numFaults
               << ", functions that agree: " << numAgreeing << " (" << numRuns
               << " runs), unchecked: " << numUnchecked;
  if (numFailures != 0)
    llvm::outs() << ", parts that could not be run: " << numFailures;
  llvm::outs() << "\n";
  if (numFaults != 0)
    return Fault;
  if (numFailures + numUnchecked + numAgreeing == 0)
    llvm::WithColor::error() << "the input has no function to check\n";
  return numFailures != 0 || numAgreeing == 0 ||
                 (numUnchecked != 0 && !allowsUnchecked)
             ? NotChecked
             : NoDifference;
}

static Status checkPasses(const CommandLine &line, InputFile &input,
                          MLIRContext &context) {
  PassManager passes(&context);
  if (failed(parsePipeline(line.pipeline, passes)))
    return NotChecked;
  size_t part = 0;
  auto lastNews = std::chrono::steady_clock::now();
  auto showProgress = [&](uint64_t numPasses, uint64_t numRewrites) {
    auto now = std::chrono::steady_clock::now();
    if (now - lastNews < std::chrono::seconds(5))
      return;
    lastNews = now;
    llvm::errs() << "checking part " << part + 1 << " of "
                 << input.getNumParts() << ": " << numPasses << " passes and "
                 << numRewrites << " rewrites so far\n";
  };
  PipelineOptions options{line.getCompareOptions(), line.eachRewrite,
                          line.timeout,
                          /*keepsProgram=*/false, showProgress};
  Summary summary;
  for (; part != input.getNumParts(); ++part) {
    showProgress(0, 0);
    OwningOpRef<ModuleOp> module = input.parse(part);
    if (module)
      summary.add(
          checkPipeline([&] { return std::move(module); }, passes, options));
    else
      summary.addUnreadablePart();
  }
  return summary.finish(line.allowsUnchecked);
}

static Status compareFiles(const CommandLine &line, InputFile &first,
                           InputFile &second) {
  if (first.getNumParts() != second.getNumParts()) {
    llvm::WithColor::error()
        << "the two files have different numbers of parts\n";
    return NotChecked;
  }
  Summary summary;
  for (size_t part = 0; part != first.getNumParts(); ++part) {
    OwningOpRef<ModuleOp> before = first.parse(part);
    OwningOpRef<ModuleOp> after = before ? second.parse(part) : nullptr;
    if (!before) {
      summary.addUnreadablePart();
      continue;
    }
    Report report;
    if (!after) {
      report.finding = {"is not valid IR", "", "", line.paths[1], "", "", ""};
      summary.add(report);
      continue;
    }
    std::vector<Verdict> verdicts =
        compareFunctions(*before, *after, line.getCompareOptions());
    report.addVerdicts(verdicts);
    summary.add(report);
    for (const Verdict &verdict : verdicts) {
      if (verdict.kind != Verdict::Kind::Differs)
        continue;
      Report fault;
      fault.finding = {"changes what " + verdict.function + " does",
                       "",
                       "",
                       describeLocation(verdict.location),
                       "",
                       "",
                       verdict.explanation};
      summary.add(fault);
    }
  }
  return summary.finish(line.allowsUnchecked);
}

static Status run(int argc, char **argv, DialectRegistry &registry) {
  llvm::InitLLVM initialize(argc, argv);
  CommandLine line;
  cl::HideUnrelatedOptions(line.category);
  if (!cl::ParseCommandLineOptions(
          argc, argv, "Executes IR before and after passes, and compares\n",
          &llvm::errs()))
    return NotChecked;
  if (StringRef mistake = line.findMistake(); !mistake.empty()) {
    llvm::WithColor::error() << mistake << "\n";
    return NotChecked;
  }
  enterWorkingDirectory();
  if (failed(loadPlugins(line.plugins, registry)))
    return NotChecked;
  registerAllSemantics(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(line.allowsUnregistered);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  std::vector<InputFile> files;
  for (const std::string &path : line.paths) {
    std::optional<InputFile> file =
        InputFile::open(path, line.splits, sources, context);
    if (!file)
      return NotChecked;
    files.push_back(std::move(*file));
  }
  return files.size() == 1 ? checkPasses(line, files[0], context)
                           : compareFiles(line, files[0], files[1]);
}

int runCheckMain(int argc, char **argv, DialectRegistry &registry) {
  return runWithLargeStack([&] { return run(argc, argv, registry); });
}

} // namespace mlir::ext
