//===- Harness.cpp - Times upstream and mlir_ext side by side -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/benchmarks/Harness.h"

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Passes/Registration.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <chrono>

namespace mlir::ext::test {
using namespace ext::fuzz;

std::vector<Input> readInputs(int argc, char **argv,
                              function_ref<std::vector<Input>()> generate) {
  mlir::registerAllPasses();
  ext::registerAllPasses();
  llvm::ExitOnError check("error: ");
  if (auto directory = llvm::sys::Process::GetEnv("BUILD_WORKING_DIRECTORY"))
    check(llvm::errorCodeToError(llvm::sys::fs::set_current_path(*directory)));
  std::vector<Input> inputs;
  for (StringRef path : ArrayRef(argv, argc).drop_front()) {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    if (!buffer)
      check(llvm::createFileError(path, buffer.getError()));
    inputs.push_back({llvm::sys::path::filename(path).str(), {}});
    for (StringRef section : llvm::split((*buffer)->getBuffer(), "// -----"))
      inputs.back().modules.push_back(section.str());
  }
  return inputs.empty() ? generate() : inputs;
}

Input generateSparseInput(unsigned numFunctions) {
  Random random(1);
  return {"few-changes",
          {generateScalarCode(
              random, {numFunctions, /*statementsPerFunction=*/45,
                       /*redundancy=*/2, /*regions=*/15, /*branches=*/0})}};
}

Input generateTiledInput(unsigned numFunctions) {
  Random random(1);
  return {"tiles", {generateTiledNests(random, numFunctions).text}};
}

Side::Side(const Input &input, bool isOurs)
    : context([&](DialectRegistry &registry) {
        if (isOurs)
          ext::registerAllExtensions(registry);
      }) {
  for (const std::string &text : input.modules)
    modules.push_back(context.parse(text));
}

double Side::time(function_ref<void(ModuleOp)> work) {
  double seconds = 0;
  for (Module &original : modules) {
    Module clone = original->clone();
    seconds += measureSeconds([&] { work(*clone); });
  }
  return seconds;
}

double Side::timePasses(StringRef pipeline) {
  PassManager passes(&context);
  passes.enableVerifier(false);
  bool isParsed = succeeded(parsePassPipeline(pipeline, passes));
  return time([&](ModuleOp module) {
    if (!isParsed || failed(passes.run(module)))
      llvm::reportFatalUsageError(pipeline + " failed\n" + context.diagnostics);
  });
}

size_t Side::countOps() {
  size_t count = 0;
  for (Module &module : modules)
    module->walk([&](Operation *) { ++count; });
  return count;
}

GreedyRewriteConfig getCanonicalizerConfig() {
  return GreedyRewriteConfig()
      .setUseTopDownTraversal()
      .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
}

double measureSeconds(function_ref<void()> work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

std::pair<double, double> race(function_ref<double()> first,
                               function_ref<double()> second) {
  constexpr double patience = 3;
  std::pair best(HUGE_VAL, HUGE_VAL);
  std::pair spent(0.0, 0.0);
  auto run = [&](function_ref<double()> runner, double &least, double &total) {
    if (total > patience)
      return;
    double seconds = runner();
    least = std::min(least, seconds);
    total += seconds;
  };
  for (int round = 0; round != 9; ++round) {
    run(first, best.first, spent.first);
    run(second, best.second, spent.second);
  }
  return best;
}

void report(const Twine &name, function_ref<double()> upstream,
            function_ref<double()> ours) {
  auto [theirTime, ourTime] = race(upstream, ours);
  llvm::outs() << llvm::left_justify(name.str(), 48)
               << llvm::format(" upstream=%.4gms ours=%.4gms speedup=%.2f\n",
                               theirTime * 1e3, ourTime * 1e3,
                               theirTime / ourTime);
  llvm::outs().flush();
}

} // namespace mlir::ext::test
