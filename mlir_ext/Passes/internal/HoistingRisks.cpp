//===- HoistingRisks.cpp - Keeps hoisting safe after a pass ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/HoistingRisks.h"

#include "mlir_ext/AffineUtils/PartialOps.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/LoopGuards.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Vector/Lanes.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// The prover does not take a loop to run for an op that may leave it.
static bool keepsItsPromise(RangeProver &prover,
                            VectorTransferOpInterface transfer) {
  for (unsigned dimension : llvm::seq(transfer.getTransferRank()))
    if (transfer.isDimInBounds(dimension))
      for (const Obligation &obligation :
           getInBoundsObligations(prover, transfer, dimension)
               .value_or(Obligations()))
        if (!obligation.isProved(prover, transfer))
          return false;
  return true;
}

/// Whether it is a transfer, which is common, and is sure to be defined.
static bool isSafeTransfer(RangeProver &prover, Operation *op) {
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  if (!transfer || !keepsItsPromise(prover, transfer))
    return false;
  // An index along which nothing is transferred has to be in bounds anyway.
  unsigned dimension = 0;
  return llvm::all_of(transfer.getIndices(), [&](Value index) {
    Quantity size = prover.getSize(transfer.getBase(), dimension);
    return transfer.getPermutationMap().isFunctionOfDim(dimension++) ||
           (prover.proveNonNegative(op, prover.get(index)) &&
            prover.proveLessOrEqual(op, prover.get(index) + 1, size));
  });
}

using Loops = SmallVector<Operation *>;

/// Those of `loops`, which `op` can leave, that may have no iteration.
static Loops keepThoseNotRun(RangeProver &prover, Operation *op, Loops loops) {
  llvm::erase_if(loops, [&](Operation *loop) {
    return llvm::all_of(findAxes(loop), [&](const LoopAxis &axis) {
      LoopRange range = getRange(prover, axis);
      return describesIterations(prover, loop, axis, range) &&
             range.alwaysRuns(prover, loop);
    });
  });
  return loops.empty() || isSafeTransfer(prover, op) ? Loops() : loops;
}

/// All of them if `op` is a transfer whose `in_bounds` is not proved.
static Loops keepIfUnproved(RangeProver &prover, Operation *op,
                            const Loops &loops) {
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  return !transfer || loops.empty() || keepsItsPromise(prover, transfer)
             ? Loops()
             : loops;
}

/// Removes one loop for each of the `known` locations, and returns those that
/// had one.
static SmallVector<Location, 1> removeKnown(Loops &loops,
                                            ArrayRef<Location> known) {
  return llvm::filter_to_vector<1>(known, [&](Location location) {
    auto *same = llvm::find_if(
        loops, [&](Operation *loop) { return loop->getLoc() == location; });
    if (same == loops.end())
      return false;
    loops.erase(same);
    return true;
  });
}

HoistingRisks::HoistingRisks(Operation *root, const RangeOptions &options)
    : root(root), options(options) {
  RangeProver prover(options);
  for (Operation *op : findPartialOps(root)) {
    auto [entry, isFirst] = risks.try_emplace(op->getLoc());
    auto note = [isFirst = isFirst](SmallVector<Location, 1> &common,
                                    Loops loops) {
      common = isFirst
                   ? llvm::map_to_vector<1>(
                         loops, [](Operation *loop) { return loop->getLoc(); })
                   : removeKnown(loops, common);
    };
    Loops left = findLoopsLeft(op, /*ifUnsure=*/false);
    note(entry->second.ofNoIteration, keepThoseNotRun(prover, op, left));
    note(entry->second.ofBrokenPromise, keepIfUnproved(prover, op, left));
  }
}

bool HoistingRisks::guardLoops(RewriterBase &rewriter) {
  // One guard usually keeps an op in the loops around it too. But it may be
  // hoisted itself, or divide by a symbol to test its bounds.
  constexpr unsigned numCarefulRounds = 4;
  DenseSet<Operation *> done;
  bool changed = false;
  for (unsigned round = 0;; ++round) {
    RangeProver prover(options);
    SetVector<Operation *> loops;
    for (Operation *op : findPartialOps(root)) {
      Loops risky = keepThoseNotRun(prover, op, findLoopsLeft(op));
      llvm::erase_if(risky,
                     [&](Operation *loop) { return done.contains(loop); });
      removeKnown(risky, risks.lookup(op->getLoc()).ofNoIteration);
      loops.insert_range(
          ArrayRef(risky).take_front(round < numCarefulRounds ? 1 : SIZE_MAX));
    }
    if (loops.empty())
      return changed;
    done.insert_range(loops);
    for (Operation *loop : loops) {
      if (!canBeGuarded(loop))
        continue;
      guardByItsRun(rewriter, loop);
      changed = true;
    }
  }
}

bool HoistingRisks::withdrawPromises(RewriterBase &rewriter) {
  RangeProver prover(options);
  bool changed = false;
  for (Operation *op : findPartialOps(root)) {
    auto transfer = dyn_cast<VectorTransferOpInterface>(op);
    if (!transfer)
      continue;
    Loops risky = keepIfUnproved(prover, op, findLoopsLeft(op));
    removeKnown(risky, risks.lookup(op->getLoc()).ofBrokenPromise);
    if (risky.empty())
      continue;
    SmallVector<bool> none(transfer.getTransferRank());
    rewriter.modifyOpInPlace(
        op, [&] { putAttr(op, "in_bounds", rewriter.getBoolArrayAttr(none)); });
    changed = true;
  }
  return changed;
}

bool HoistingRisks::removeNewOnes(RewriterBase::Listener *listener) {
  IRRewriter rewriter(root->getContext(), listener);
  // A guard often proves the promise.
  bool hasGuarded = guardLoops(rewriter);
  return (!risks.empty() && withdrawPromises(rewriter)) || hasGuarded;
}

} // namespace mlir::ext::detail
