//===- mlir-ext-hunt.cpp - Searches for wrong rewrites --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Hunt.h"
#include "mlir_ext/Fuzz/Seeds.h"
#include "mlir_ext/Support/Files.h"
#include "mlir_ext/Support/Printing.h"
#include "mlir_ext/Upstream/Tables.h"
#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/tools/InputFile.h"
#include "mlir_ext/tools/LoadPlugin.h"
#include "mlir_ext/tools/Nesting.h"
#include "mlir_ext/tools/ToolSetUp.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <chrono>
#include <set>

using namespace mlir;
using namespace mlir::ext::fuzz;
namespace cl = llvm::cl;

static cl::OptionCategory category("Options of the hunt");
static cl::list<std::string> seedPaths(cl::Positional, cl::cat(category),
                                       cl::desc("<seed files>"));
static cl::opt<std::string>
    pipeline("pipeline", cl::cat(category),
             cl::init("builtin.module(ext-canonicalize{test-convergence})"),
             cl::desc("The passes to hunt in, as for --pass-pipeline"));
static cl::opt<uint64_t> seed("seed", cl::cat(category), cl::init(1),
                              cl::desc("Picks the programs"));
static cl::opt<uint64_t>
    maxPrograms("programs", cl::cat(category), cl::init(0),
                cl::desc("Stop after so many programs; 0 for no limit"));
static cl::opt<double> minutes("minutes", cl::cat(category), cl::init(10),
                               cl::desc("Stop after so long"));
static cl::opt<unsigned>
    timeout("timeout", cl::cat(category), cl::init(10),
            cl::desc("The seconds after which a pass is taken to hang"));
static cl::opt<std::string>
    outputDirectory("out", cl::cat(category), cl::value_desc("directory"),
                    cl::desc("Save the shortest program of each finding here"));
static cl::list<std::string>
    plugins("load-plugin", cl::cat(category), cl::value_desc("library"),
            cl::desc("An mlir-opt plugin with passes or dialects"));
static cl::opt<bool> listsCoverage(
    "coverage", cl::cat(category),
    cl::desc(
        "List how often each pattern and folder fired, and was validated"));

static constexpr int kBadUsage = 2;

/// The patterns of all dialects, by the names that the driver gives them.
static std::set<std::string> getPatternNames(MLIRContext &context) {
  RewritePatternSet patterns(&context);
  populateUpstreamPatterns(patterns);
  std::set<std::string> names;
  for (const auto &pattern : patterns.getNativePatterns())
    names.insert("pattern " + getPatternName(*pattern));
  return names;
}

static LogicalResult addSeeds(Hunt &hunt, MLIRContext &context) {
  // Test files have parts that are meant to be invalid, or are for another
  // MLIR.
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  size_t numSeeds = 0;
  size_t numSkipped = 0;
  for (const std::string &path : seedPaths) {
    llvm::SourceMgr sources;
    std::optional<ext::InputFile> file =
        ext::InputFile::open(path, /*splits=*/true, sources, context);
    if (!file)
      return failure();
    for (size_t part = 0; part != file->getNumParts(); ++part) {
      OwningOpRef<ModuleOp> module = file->parse(part);
      numSkipped += !module;
      for (std::string &program :
           module ? extractSeeds(*module) : std::vector<std::string>()) {
        hunt.addSeed(std::move(program));
        ++numSeeds;
      }
    }
  }
  if (!seedPaths.empty())
    llvm::errs() << numSeeds << " seeds; " << numSkipped
                 << " parts of the files are not valid IR\n";
  SmallVector<StringRef> rejected;
  for (std::string &program : getOwnSeeds(context, rejected))
    hunt.addSeed(std::move(program));
  for (StringRef name : rejected)
    llvm::errs() << "this MLIR rejects some of our seeds for " << name << "\n";
  return success();
}

/// Makes a file for the findings of one kind, with a name that no file has.
static llvm::Expected<std::string> createFile(StringRef kind) {
  std::string stem = outputDirectory + "/";
  for (char c : kind.take_back(120))
    if (llvm::isAlnum(c) || llvm::isAlnum(stem.back()))
      stem += llvm::isAlnum(c) ? c : '-';
  for (unsigned number = 1;; ++number) {
    std::string path =
        stem + (number == 1 ? "" : "." + std::to_string(number)) + ".mlir";
    std::error_code error;
    llvm::raw_fd_ostream file(path, error, llvm::sys::fs::CD_CreateNew);
    if (!error)
      return path;
    if (error != std::errc::file_exists)
      return llvm::createFileError(path, error);
  }
}

namespace {
struct SavedFile {
  std::string path;
  std::string contents;
};
} // namespace

/// The file has the program, and then the finding as a comment. A shorter
/// program replaces it, unless someone has edited it.
static llvm::Error save(const Hunt::Bucket &found, SavedFile &saved) {
  auto current = llvm::MemoryBuffer::getFile(saved.path);
  if (!current || (*current)->getBuffer() != saved.contents)
    if (llvm::Error error = createFile(found.kind).moveInto(saved.path))
      return error;
  std::string report;
  llvm::raw_string_ostream reportStream(report);
  found.finding.print(reportStream);
  saved.contents = found.program + "\n";
  for (StringRef line : llvm::split(StringRef(report).rtrim(), '\n'))
    saved.contents += ("// " + line + "\n").str();
  if (llvm::Error error = replaceFile(saved.path, saved.contents))
    return llvm::createFileError(saved.path, std::move(error));
  return llvm::Error::success();
}

static LogicalResult search(Hunt &hunt) {
  using Minutes = std::chrono::duration<double, std::ratio<60>>;
  auto start = std::chrono::steady_clock::now();
  double lastNews = 0;
  std::map<std::string, SavedFile> files;
  while (maxPrograms == 0 || hunt.numPrograms != maxPrograms) {
    double elapsed = Minutes(std::chrono::steady_clock::now() - start).count();
    if (elapsed >= minutes)
      break;
    if (elapsed >= lastNews + 0.5) {
      lastNews = elapsed;
      llvm::errs() << hunt.numPrograms << " programs, " << hunt.buckets.size()
                   << " findings so far\n";
    }
    const Hunt::Bucket *found = hunt.step();
    if (!found || outputDirectory.empty())
      continue;
    if (llvm::Error error = save(*found, files[found->kind])) {
      llvm::WithColor::error() << llvm::toString(std::move(error)) << "\n";
      return failure();
    }
  }
  return success();
}

static void summarize(const Hunt &hunt, MLIRContext &context) {
  for (const auto &[kind, found] : hunt.buckets) {
    llvm::outs() << "== " << found.count << " times; the shortest program:\n"
                 << found.program << "\n";
    found.finding.print(llvm::outs());
  }
  std::map<std::string, uint64_t> counts = hunt.fired,
                                  validated = hunt.validated;
  std::set<std::string> patterns = getPatternNames(context);
  size_t numFired = llvm::count_if(
      patterns, [&](const std::string &name) { return counts[name] != 0; });
  if (listsCoverage)
    for (const auto &[name, count] : counts)
      llvm::outs() << "fired " << count << ", validated " << validated[name]
                   << ": " << name << "\n";
  llvm::outs() << "findings: " << hunt.buckets.size()
               << ", programs: " << hunt.numPrograms
               << ", checked: " << hunt.numChecked
               << ", patterns fired: " << numFired << " of " << patterns.size()
               << "\n";
}

static int run(int argc, char **argv) {
  llvm::InitLLVM initialize(argc, argv);
  DialectRegistry registry;
  ext::setUpTool(registry);
  ext::registerAllSemantics(registry);
  cl::HideUnrelatedOptions(category);
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "Validates each rewrite in generated and mutated programs\n",
          &llvm::errs()))
    return kBadUsage;
  if (failed(ext::loadPlugins(plugins, registry)))
    return kBadUsage;
  if (!outputDirectory.empty())
    if (std::error_code error =
            llvm::sys::fs::create_directories(outputDirectory)) {
      llvm::WithColor::error() << "cannot create '" << outputDirectory
                               << "': " << error.message() << "\n";
      return kBadUsage;
    }

  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadAllAvailableDialects();
  PassManager passes(&context);
  Hunt hunt(passes, seed, timeout);
  // Each child process then starts with passes that have collected their
  // patterns.
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(&context));
  if (failed(parsePipeline(pipeline, passes)) ||
      failed(addSeeds(hunt, context)) || failed(passes.run(*empty)))
    return kBadUsage;
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  if (failed(search(hunt)))
    return kBadUsage;
  summarize(hunt, context);
  return hunt.buckets.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
  return ext::runWithLargeStack([&] { return run(argc, argv); });
}
