//===- OtherMLIR.cpp - Stands for another release of MLIR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <array>
#include <cstdio>

namespace mlir {
class Region;
class FrozenRewritePatternSet;
/// It has grown.
class GreedyRewriteConfig {
public:
  std::array<long, 11> settings;
};

// NOLINTNEXTLINE(misc-use-internal-linkage)
bool applyPatternsGreedily(Region &, const FrozenRewritePatternSet &,
                           GreedyRewriteConfig config, bool *changed) {
  std::printf("the other driver got %ld\n", config.settings.back());
  return *changed = true;
}
} // namespace mlir

extern "C" int run() {
  mlir::GreedyRewriteConfig config{};
  config.settings.back() = 42;
  bool changed = false;
  return !(mlir::applyPatternsGreedily(
               reinterpret_cast<mlir::Region &>(config),
               reinterpret_cast<mlir::FrozenRewritePatternSet &>(config),
               config, &changed) &&
           changed);
}
