//===- scaling.cpp - How our time and memory grow with the input ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// scaling [SMALL LARGE]...

#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "tests/benchmarks/Harness.h"

#include "llvm/Support/Format.h"

#include <malloc.h>

using namespace mlir;
using namespace mlir::ext::test;

namespace {
/// Samples the heap while the driver runs.
struct HeapWatch : RewriterBase::Listener {
  static size_t getUsage() {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
  }
  void sample() {
    if (numEvents++ % 256 == 0)
      peak = std::max(peak, getUsage());
  }
  void notifyPatternBegin(const Pattern &, Operation *) override { sample(); }
  void notifyOperationErased(Operation *) override { sample(); }

  size_t start = getUsage();
  size_t peak = start;
  size_t numEvents = 0;
};
} // namespace

static double measureBytesPerOp(Side &side) {
  FrozenRewritePatternSet patterns = side.context.getCanonicalizationPatterns();
  size_t bytes = 0;
  side.time([&](Operation *module) {
    HeapWatch watch;
    (void)ext::applyPatternsAndFoldGreedily(
        module, patterns, getCanonicalizerConfig().setListener(&watch));
    bytes += watch.peak - watch.start;
  });
  return static_cast<double>(bytes) / static_cast<double>(side.countOps());
}

int main(int argc, char **argv) {
  std::vector<Input> inputs = readInputs(argc, argv, [] {
    return std::vector{generateSparseInput(50), generateSparseInput(500),
                       generateTiledInput(600), generateTiledInput(6000)};
  });
  if (inputs.size() % 2 != 0)
    llvm::reportFatalUsageError("give the files in pairs, the smaller first");
  for (size_t i = 0; i != inputs.size(); i += 2) {
    Side small(inputs[i], /*isOurs=*/true);
    Side large(inputs[i + 1], /*isOurs=*/true);
    llvm::outs() << inputs[i + 1].name
                 << llvm::format(" ops=x%.1f",
                                 static_cast<double>(large.countOps()) /
                                     static_cast<double>(small.countOps()));
    for (StringRef pass :
         {"ext-canonicalize", "ext-range-canonicalize", "ext-simplify-loops"}) {
      auto [few, many] = race([&] { return small.timePasses(pass); },
                              [&] { return large.timePasses(pass); });
      llvm::outs() << " " << pass << llvm::format("=x%.1f", many / few);
    }
    llvm::outs() << llvm::format(" driver-bytes-per-op=%.0f\n",
                                 measureBytesPerOp(large));
  }
}
