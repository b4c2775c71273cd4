//===- Harness.h - Times upstream and mlir_ext side by side -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_BENCHMARKS_HARNESS_H
#define MLIR_EXT_TESTS_BENCHMARKS_HARNESS_H

#include "mlir_ext/Support/Random.h"
#include "tests/support/TestContext.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <functional>
#include <vector>

namespace mlir::ext::test {
using ext::detail::Random;

struct Input {
  std::string name;
  /// A file has one for each section between `// -----` lines.
  std::vector<std::string> modules;
};

/// The files on the command line, or else `generate()`. Registers all passes.
std::vector<Input> readInputs(int argc, char **argv,
                              function_ref<std::vector<Input>()> generate);

/// Modules of about 100,000 ops in which few ops simplify, and which nest
/// tiles.
Input generateSparseInput(unsigned numFunctions = 500);
Input generateTiledInput(unsigned numFunctions = 6000);

/// One input in a context of its own. Upstream's has none of our extensions.
class Side {
public:
  Side(const Input &input, bool isOurs);

  /// The seconds that `work` takes on fresh clones of the modules.
  double time(function_ref<void(ModuleOp)> work);
  /// The same for a pipeline, which is built beforehand and does not verify.
  double timePasses(StringRef pipeline);
  size_t countOps();

  TestContext context;
  std::vector<Module> modules;
};

/// What the canonicalizer uses: top-down, normal region simplification.
GreedyRewriteConfig getCanonicalizerConfig();

double measureSeconds(function_ref<void()> work);

/// The best of up to nine interleaved runs of each; fewer if they are slow.
std::pair<double, double> race(function_ref<double()> first,
                               function_ref<double()> second);

/// Races the two, and prints a line that ends in `speedup=R`.
void report(const Twine &name, function_ref<double()> upstream,
            function_ref<double()> ours);

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_BENCHMARKS_HARNESS_H
