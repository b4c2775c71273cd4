//===- driver.cpp - Upstream's region driver against ours -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// driver [--no-confirming-sweep] [--driver-alone] [FILE...]

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "tests/benchmarks/Harness.h"

using namespace mlir;
using namespace mlir::ext::test;
using namespace mlir::ext::fuzz;

static std::vector<Input> generateInputs() {
  auto generate = [](const char *name, const ScalarCodeShape &shape) {
    Random random(1);
    return Input{name, {generateScalarCode(random, shape)}};
  };
  return {generateSparseInput(), generate("many-changes", {400, 50, 60, 15, 0}),
          generate("one-large-function", {1, 22000, 2, 15, 0}),
          generate("many-blocks", {250, 45, 5, 0, 50}), generateTiledInput()};
}

static bool takeFlag(int &argc, char **argv, StringRef flag) {
  int before = argc;
  argc = static_cast<int>(std::remove(argv + 1, argv + argc, flag) - argv);
  return argc != before;
}

int main(int argc, char **argv) {
  ext::DriverConfig config(getCanonicalizerConfig());
  config.confirmingSweep = !takeFlag(argc, argv, "--no-confirming-sweep");
  bool hasExtensions = !takeFlag(argc, argv, "--driver-alone");
  for (const Input &input : readInputs(argc, argv, generateInputs)) {
    Side theirs(input, /*isOurs=*/false);
    Side ours(input, /*isOurs=*/hasExtensions);
    FrozenRewritePatternSet theirPatterns =
        theirs.context.getCanonicalizationPatterns();
    FrozenRewritePatternSet ourPatterns =
        ours.context.getCanonicalizationPatterns();
    report(
        input.name + " ops=" + Twine(ours.countOps()),
        [&] {
          return theirs.time([&](Operation *module) {
            (void)mlir::applyPatternsGreedily(module, theirPatterns,
                                              config.greedy);
          });
        },
        [&] {
          return ours.time([&](Operation *module) {
            (void)ext::applyPatternsAndFoldGreedily(module, ourPatterns,
                                                    config);
          });
        });
  }
}
