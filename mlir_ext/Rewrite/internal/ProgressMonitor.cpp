//===- ProgressMonitor.cpp - Measures the work of a run -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/ProgressMonitor.h"

namespace mlir::ext::detail {

static constexpr uint64_t kRewritesPerOp = 100;
static constexpr uint64_t kGrowthPerOp = 16;
/// MLIR prints, verifies and destroys by recursion, so endless nesting has to
/// end long before the limit on size.
static constexpr unsigned kExtraDepth = 512;

uint64_t ProgressMonitor::examine(Rewrite rewrite, unsigned chainLength,
                                  const Extent &extent) {
  if (!extent.hasRoot()) {
    stopLookingForCycles();
    return 0;
  }
  if (!watch) {
    watch = Watch{rewrite, growth, numRewrites + 2 * uint64_t{chainLength}};
    return 0;
  }
  if (rewrite == watch->rewrite && growth == watch->growth) {
    Shape shape = extent.measure();
    lastMeasuredSize = shape.numOps;
    if (uint64_t length = watch->states.observe(shape.hash, numRewrites))
      return length;
    // Hashing costs the size of the IR; the chain so far has to pay for it.
    if (!watch->hashesLeft)
      watch->hashesLeft = 4 + 8 * int64_t{chainLength} / (shape.numOps + 1);
    else if (--*watch->hashesLeft == 0)
      watch->lastStep = numRewrites;
  }
  if (numRewrites >= watch->lastStep) {
    watch.reset();
    shortestExamined =
        std::max<int64_t>(2 * int64_t{shortestExamined}, lastMeasuredSize / 4);
  }
  return 0;
}

std::optional<std::string> ProgressMonitor::checkLimits(Operation *next,
                                                        const Extent &extent) {
  nextCheckpoint = work + kCheckpointDistance;
  if (growth > kExtraDepth) {
    unsigned depth = 0;
    for (Operation *op = next; op && op != extent.getOp();
         op = op->getParentOp()) {
      ++depth;
      if (op->getParentRegion() == extent.getRegion())
        break;
    }
    if (!deepestAllowed && depth > kExtraDepth)
      deepestAllowed = std::max(depth, extent.measure().depth) + kExtraDepth;
    if (deepestAllowed && depth > *deepestAllowed)
      return "regions are nested " + std::to_string(depth) +
             " deep and growing";
  }
  if (work <= limit)
    return std::nullopt;
  if (!initialSize)
    initialSize = std::max<int64_t>(extent.measure().numOps - growth, 0);
  if (growth > 0 &&
      static_cast<uint64_t>(growth) > limit + kGrowthPerOp * *initialSize)
    return "the IR has grown by " + std::to_string(growth) + " ops";
  if (numRewrites > limit + kRewritesPerOp * *initialSize)
    return "there is no end after " + std::to_string(numRewrites) + " rewrites";
  return std::nullopt;
}

} // namespace mlir::ext::detail
