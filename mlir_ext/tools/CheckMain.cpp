//===- CheckMain.cpp - mlir-ext-check as a library ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/CheckMain.h"

#include "mlir_ext/Support/Files.h"
#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/Validate/Check/PipelineCheck.h"
#include "mlir_ext/Validate/Check/Reduce.h"
#include "mlir_ext/tools/FactCheck.h"
#include "mlir_ext/tools/InputFile.h"
#include "mlir_ext/tools/LoadPlugin.h"
#include "mlir_ext/tools/Nesting.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <chrono>
#include <cmath>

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
  cl::opt<bool> assumesNoAlias{
      "assume-no-alias", cl::cat(category),
      cl::desc("Try no input in which memref arguments overlap")};
  cl::opt<bool> finiteInputs{
      "finite-inputs", cl::cat(category),
      cl::desc("Try no float that is a NaN, infinite, huge or tiny")};
  cl::opt<double> tolerance{"tolerance", cl::cat(category), cl::init(0),
                            cl::desc("The share of a float, or of 1 if that is "
                                     "more, by which it may be off")};
  cl::opt<bool> isNative{
      "native", cl::cat(category), cl::init(true),
      cl::desc("Compile and run what is too long for the interpreter")};
  cl::opt<std::string> reducedPath{
      "reduce", cl::cat(category), cl::value_desc("file"),
      cl::desc("Write a small module that still shows the first fault")};
  cl::opt<unsigned> timeout{
      "timeout", cl::cat(category), cl::init(PipelineOptions().timeout),
      cl::desc("The seconds after which a pass, or native code, is taken to "
               "hang; 0 for no limit")};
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
  PipelineOptions getOptions(const NativeEngine *engine) const;
};

/// A line on a terminal that says how far a long run has come.
class ProgressLine {
public:
  void show(const Twine &text);
  void clear();

private:
  std::chrono::steady_clock::time_point start =
      std::chrono::steady_clock::now();
  bool isShown = false;
};

/// Prints the reports on the parts of a file, and adds them up.
class Summary {
public:
  explicit Summary(bool showsShortfalls) : showsShortfalls(showsShortfalls) {}

  void add(const Report &report);
  void addUnreadablePart() { ++numFailures; }
  Status finish(bool allowsUnchecked) const;

private:
  bool showsShortfalls;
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
  if (!(tolerance >= 0) || std::isinf(tolerance))
    return "--tolerance must be a number from 0 up";
  if (!reducedPath.empty() && pipeline.empty())
    return "--reduce needs --pipeline";
  if (!reducedPath.empty() && llvm::sys::fs::equivalent(reducedPath, paths[0]))
    return "--reduce would replace the input";
  return "";
}

PipelineOptions CommandLine::getOptions(const NativeEngine *engine) const {
  PipelineOptions options;
  options.compare = {numInputs,
                     seed,
                     maxSteps,
                     poisonInputs,
                     /*needsAllInputs=*/numInputs.getNumOccurrences() != 0,
                     assumesNoAlias,
                     finiteInputs,
                     tolerance,
                     isNative ? engine : nullptr,
                     timeout};
  options.eachRewrite = eachRewrite;
  options.timeout = timeout;
  options.findCause = blameWrongFact;
  return options;
}

void ProgressLine::show(const Twine &text) {
  auto seconds = std::chrono::duration_cast<std::chrono::seconds>(
      std::chrono::steady_clock::now() - start);
  if (seconds.count() < 2 || !llvm::errs().is_displayed())
    return;
  llvm::errs() << "\r\x1B[K" << seconds.count() << " s: " << text;
  isShown = true;
}

void ProgressLine::clear() {
  if (std::exchange(isShown, false))
    llvm::errs() << "\r\x1B[K";
}

void Summary::add(const Report &report) {
  if (report.finding)
    report.finding->print(llvm::outs());
  for (const Finding &finding : report.moreFindings)
    finding.print(llvm::outs());
  if (!report.failure.empty())
    llvm::WithColor::error() << report.failure << "\n";
  for (const UncheckedFunction &function : report.unchecked)
    llvm::outs() << function.location << ": unchecked: " << function.name
                 << ": " << function.explanation << "\n";
  // That on a single pass would only repeat the last line.
  if (report.passVerdicts.size() > 1)
    for (const std::string &verdict : report.passVerdicts)
      llvm::outs() << verdict << "\n";
  if (showsShortfalls)
    for (const std::string &shortfall : report.shortfalls)
      llvm::outs() << shortfall << "\n";
  numFaults += report.finding.has_value() +
               static_cast<int64_t>(report.moreFindings.size());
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

/// The flags that change which faults are seen.
static std::string describeFlags(const CommandLine &line) {
  std::string flags;
  llvm::raw_string_ostream os(flags);
  auto add = [&](const auto &option) {
    if (option.getNumOccurrences() != 0)
      os << " --" << option.ArgStr << "=" << option.getValue();
  };
  std::apply([&](const auto &...options) { (add(options), ...); },
             std::tie(line.eachRewrite, line.numInputs, line.seed,
                      line.maxSteps, line.poisonInputs, line.finiteInputs,
                      line.tolerance, line.timeout, line.allowsUnregistered));
  return flags;
}

static void writeReduction(const CommandLine &line, const Report &report,
                           const Finding &finding, PipelineOptions options,
                           MLIRContext &context) {
  // The pass alone may get inputs that the pipeline never gives it, or lack
  // what an earlier version has promised.
  std::optional<Reduction> reduced;
  std::string pipeline;
  for (const auto &[program, passesText, assumesNoAlias] :
       {std::tuple(finding.passInput, finding.passAlone, true),
        std::tuple(finding.passInput, finding.passAlone,
                   line.assumesNoAlias.getValue()),
        std::tuple(report.program, line.pipeline.getValue(),
                   line.assumesNoAlias.getValue())}) {
    PassManager passes(&context);
    options.compare.assumeNoAlias = assumesNoAlias;
    if (reduced || program.empty() || failed(parsePipeline(passesText, passes)))
      continue;
    reduced = reduceProgram(program, passes, options);
    pipeline = passesText;
  }
  if (!reduced) {
    llvm::WithColor::error() << "the fault does not show again, so '"
                             << line.reducedPath << "' is not written\n";
    return;
  }
  std::replace(pipeline.begin(), pipeline.end(), '\n', ' ');
  std::string text = "// PIPELINE: " + pipeline + "\n";
  if (std::string flags = describeFlags(line); !flags.empty())
    text += "// FLAGS:" + flags + "\n";
  if (llvm::Error error =
          replaceFile(line.reducedPath, text + reduced->program + "\n"))
    llvm::WithColor::error() << "cannot write '" << line.reducedPath
                             << "': " << toString(std::move(error)) << "\n";
}

static Status checkPasses(const CommandLine &line, PipelineOptions options,
                          InputFile &input, MLIRContext &context) {
  PassManager passes(&context);
  if (failed(parsePipeline(line.pipeline, passes)))
    return NotChecked;
  ProgressLine progress;
  Summary summary(options.compare.needsAllInputs);
  bool reduces = !line.reducedPath.empty();
  for (size_t part = 0; part != input.getNumParts(); ++part) {
    options.tick = [&](uint64_t numPasses, uint64_t numRewrites) {
      progress.show("part " + Twine(part + 1) + " of " +
                    Twine(input.getNumParts()) + ", " + Twine(numPasses) +
                    " passes and " + Twine(numRewrites) + " rewrites so far");
    };
    options.keepsProgram = options.isolatesPass = reduces;
    progress.clear();
    OwningOpRef<ModuleOp> module = input.parse(part);
    if (!module) {
      summary.addUnreadablePart();
      continue;
    }
    options.tick(0, 0);
    Report report =
        checkPipeline([&] { return std::move(module); }, passes, options);
    progress.clear();
    summary.add(report);
    if (report.finding && std::exchange(reduces, false)) {
      options.tick = [&](uint64_t, uint64_t) { progress.show("reducing"); };
      writeReduction(line, report, *report.finding, options, context);
    }
  }
  progress.clear();
  return summary.finish(line.allowsUnchecked);
}

static Status compareFiles(const CommandLine &line, PipelineOptions options,
                           InputFile &first, InputFile &second) {
  if (first.getNumParts() != second.getNumParts()) {
    llvm::WithColor::error()
        << "the two files have different numbers of parts\n";
    return NotChecked;
  }
  ProgressLine progress;
  Summary summary(options.compare.needsAllInputs);
  for (size_t part = 0; part != first.getNumParts(); ++part) {
    options.tick = [&](uint64_t, uint64_t) {
      progress.show("part " + Twine(part + 1) + " of " +
                    Twine(first.getNumParts()));
    };
    OwningOpRef<ModuleOp> before = first.parse(part);
    OwningOpRef<ModuleOp> after = before ? second.parse(part) : nullptr;
    if (!before) {
      summary.addUnreadablePart();
      continue;
    }
    Report report;
    if (after)
      report = compareModules(*before, *after, options);
    else
      report.finding = {"is not valid IR", "", "", line.paths[1], "", "", ""};
    progress.clear();
    summary.add(report);
  }
  return summary.finish(line.allowsUnchecked);
}

static Status run(int argc, char **argv, DialectRegistry &registry,
                  const NativeEngine *engine) {
  llvm::InitLLVM initialize(argc, argv);
  CommandLine line;
  cl::HideUnrelatedOptions(line.category);
  if (!cl::ParseCommandLineOptions(
          argc, argv, "Executes IR before and after passes, and compares\n",
          &llvm::errs()))
    return NotChecked;
  enterWorkingDirectory();
  if (StringRef mistake = line.findMistake(); !mistake.empty()) {
    llvm::WithColor::error() << mistake << "\n";
    return NotChecked;
  }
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
  PipelineOptions options = line.getOptions(engine);
  return files.size() == 1 ? checkPasses(line, options, files[0], context)
                           : compareFiles(line, options, files[0], files[1]);
}

int runCheckMain(int argc, char **argv, DialectRegistry &registry,
                 const NativeEngine *engine) {
  return runWithLargeStack([&] { return run(argc, argv, registry, engine); });
}

} // namespace mlir::ext
