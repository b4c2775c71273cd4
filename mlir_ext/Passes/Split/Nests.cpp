//===- Nests.cpp - The loops that could be split --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/Nests.h"

#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::ext::detail {

static bool isOfGPUDialect(Operation *op) {
  return llvm::is_contained(
      {"amdgpu", "gpu", "nvgpu", "nvvm", "rocdl", "spirv", "xegpu", "xevm"},
      op->getName().getDialectNamespace());
}

/// Threads may reach a split at different iterations. They would then wait for
/// each other in different copies of a barrier, a shuffle, or a call with one
/// in it.
static bool mustStayUnique(Operation *op, bool isOnGPU) {
  if (!op->isRegistered() || isa<SymbolOpInterface>(op))
    return true;
  if (isOfGPUDialect(op))
    return op->getNumOperands() != 0 || !isPure(op);
  return isOnGPU && isa<CallOpInterface>(op);
}

static bool isLoop(Operation *op) {
  return isa<scf::ForOp, scf::ParallelOp, scf::ForallOp, scf::WhileOp,
             affine::AffineForOp, affine::AffineParallelOp>(op);
}

Nests summarizeLoops(Operation *root) {
  unsigned numGPUAncestors = 0;
  for (Operation *op = root->getParentOp(); op; op = op->getParentOp())
    numGPUAncestors += isOfGPUDialect(op);
  Nests nests;
  Operation *current = nullptr;
  auto enter = [&](Operation *op) {
    if (isLoop(op)) {
      LoopSummary summary;
      summary.depth = current ? nests[current].depth + 1 : 1;
      summary.parent = std::exchange(current, op);
      nests[op] = summary;
    }
    numGPUAncestors += op->getNumRegions() != 0 && isOfGPUDialect(op);
    if (!current)
      return WalkResult::advance();
    LoopSummary &loop = nests[current];
    ++loop.numOps;
    loop.isScalar &=
        llvm::none_of(op->getResultTypes(), llvm::IsaPred<VectorType>) &&
        (op->getNumRegions() == 0 || isLoop(op) ||
         isa<scf::IfOp, scf::InParallelOp, affine::AffineIfOp>(op));
    if (!loop.unique && mustStayUnique(op, numGPUAncestors != 0))
      loop.unique = op;
    return WalkResult::advance();
  };
  auto leave = [&](Operation *op) {
    numGPUAncestors -= isOfGPUDialect(op);
    if (op != current)
      return;
    const LoopSummary &inner = nests[op];
    current = inner.parent;
    if (!current)
      return;
    LoopSummary &outer = nests[current];
    outer.numOps += inner.numOps;
    outer.isInnermost = false;
    outer.isScalar &= inner.isScalar;
    outer.unique = outer.unique ? outer.unique : inner.unique;
  };
  walkOps(root, enter, leave);
  return nests;
}

} // namespace mlir::ext::detail
