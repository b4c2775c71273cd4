//===- Trials.cpp - What the trials of accelerators share -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/SelfTest/Trials.h"

#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Support/Subprocess.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

#include <cstdio>

namespace mlir::ext::detail {

/// A trial takes milliseconds. This is so long that a busy machine gets the
/// same results.
static constexpr unsigned kTimeoutSeconds = 20;

void Tally::contradict(ModuleOp program) {
  isContradicted = true;
  std::string text;
  llvm::raw_string_ostream(text) << program;
  text.copy(counterexample.data(), counterexample.size() - 1);
}

void Subject::addHit(unsigned site) const {
  if (tally->numHits != tally->hits.size())
    tally->hits[tally->numHits++] = site;
}

Operation *Subject::pickSite(Random &random) const {
  return tally->numHits != 0 && random.chance(50)
             ? sites[tally->hits[random.next() % tally->numHits]]
             : random.oneOf(sites);
}

Copy::Copy(Operation *original) {
  IRMapping copies;
  program =
      cast<ModuleOp>(original->getParentOfType<ModuleOp>()->clone(copies));
  op = copies.lookup(original);
}

LogicalResult Copy::mutate(Random &random) {
  if (!op->getParentOfType<func::FuncOp>())
    return failure();
  for (int64_t count = random.between(1, 2); count != 0; --count) {
    SmallVector<Operation *> near;
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        near.push_back(producer);
    op->walk([&](Operation *inner) { near.push_back(inner); });
    Operation *chosen = random.chance(65) ? op : random.oneOf(near);
    Operation *changed = fuzz::mutateOp(chosen, random);
    op = chosen == op ? changed : op;
  }
  return verify(*program);
}

void runTrials(size_t count, function_ref<void(size_t)> trial) {
  for (size_t next = 0; next < count;) {
    ChildResult result = runInChild(
        [&](Progress &progress) {
          // A failed assertion of upstream's is no news to whoever builds this.
          (void)std::freopen("/dev/null", "w", stderr);
          for (size_t number = next; number != count; ++number) {
            progress.step = progress.numPasses = number + 1;
            trial(number);
          }
          return std::string();
        },
        kTimeoutSeconds, /*tick=*/nullptr);
    next = std::max<size_t>(result.lastStep, next + 1);
  }
}

} // namespace mlir::ext::detail
