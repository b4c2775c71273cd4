//===- Bufferization.cpp - Corrections for bufferization ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Layouts.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::ext::detail {
using namespace bufferization;

static bool loadsWhatMayChange(Operation *op) {
  constexpr unsigned maxUses = 256;
  Value buffer = op->getOperand(0);
  auto view = buffer.getDefiningOp<ToBufferOp>();
  return view && (!llvm::hasNItemsOrLess(buffer.getUses(), maxUses) ||
                  !llvm::all_of(buffer.getUsers(),
                                llvm::IsaPred<memref::LoadOp, memref::DimOp>));
}

static bool saysHowToAllocate(Operation *op) {
  auto alloc = cast<AllocTensorOp>(op);
  return alloc.getMemorySpace() || alloc.getSizeHint();
}

/// Whether `buffer` is a view of an allocation, or of the result of a call.
static bool isFresh(Value buffer) {
  constexpr unsigned maxViews = 16;
  for (unsigned numViews = 0; numViews != maxViews; ++numViews) {
    auto view = buffer.getDefiningOp<ViewLikeOpInterface>();
    if (!view)
      break;
    buffer = view.getViewSource();
  }
  Operation *producer = buffer.getDefiningOp();
  return producer && (isa<CallOpInterface>(producer) ||
                      hasEffect<MemoryEffects::Allocate>(producer, buffer));
}

/// Upstream drops one of two deallocations. It sees only those that stand in
/// the block by themselves, and takes them to have no results.
static bool isCloneNeeded(Operation *op) {
  Value source = op->getOperand(0), clone = op->getResult(0);
  if (promisesMoreOfLayout(source.getType(), clone.getType()))
    return true;
  // A clone that is not freed may be a result, which is not to alias an
  // argument.
  bool hasFreshSource = isFresh(source);
  bool mayBeFreed = false;
  unsigned budget = 512;
  for (Operation *next = op->getNextNode(); next; next = next->getNextNode()) {
    if (--budget == 0)
      return true;
    if (hasEffect<MemoryEffects::Free>(next) && !isa<DeallocOp>(next)) {
      if (mayBeFreed || !next->use_empty())
        return true;
      if (hasEffect<MemoryEffects::Free>(next, clone) ||
          (hasFreshSource && hasEffect<MemoryEffects::Free>(next, source)))
        return false;
      continue;
    }
    auto effects = getEffectsRecursively(next);
    mayBeFreed |= !effects || isa<DeallocOp>(next) ||
                  llvm::any_of(*effects, [](const auto &effect) {
                    return isa<MemoryEffects::Free>(effect.getEffect());
                  });
  }
  return !hasFreshSource;
}

static bool freesMoreThanAllocation(Operation *op) {
  return llvm::any_of(cast<DeallocOp>(op).getMemrefs(), [](Value buffer) {
    Operation *producer = buffer.getDefiningOp();
    return producer && buffer.hasOneUse() &&
           hasEffect<MemoryEffects::Allocate>(producer, buffer) &&
           (producer->getNumResults() != 1 || isa<memref::ReallocOp>(producer));
  });
}

Table correctBufferization() {
  return makeCorrections(
      "bufferization",
      {dryRun<isFedBy<ToTensorOp, tensor::CastOp>>(
           "buffer-round-trip-changes-type",
           onEach({"bufferization.to_buffer",
                   "bufferization.materialize_in_destination"},
                  Hook::kAll),
           "casts to another memory space or shape, or allocates without its "
           "symbols",
           208973),
       correct<loadsWhatMayChange>(
           "load-of-written-buffer", {{"memref.load", "LoadOfToBuffer"}},
           "reads the tensor, though its buffer has been written",
           "a buffer with other uses than loads", 172595),
       correct<saysHowToAllocate>(
           "alloc-tensor-loses-memory-space",
           {{"bufferization.alloc_tensor", "ReplaceStaticShapeDims"}},
           "drops the memory space and the hint of the size",
           "an op with either"),
       correct<isCloneNeeded>(
           "clone-is-needed", {{"bufferization.clone", "SimplifyClones"}},
           "drops a clone that changes the layout, outlives its source, or "
           "keeps a result apart from an argument",
           "such a clone, and one with no deallocation in the next 512 ops"),
       correct<freesMoreThanAllocation>(
           "dealloc-erases-too-much",
           {{"bufferization.dealloc",
             "RemoveAllocDeallocPairWhenNoOtherUsers"}},
           "erases an allocation that also frees, or has another result",
           "such a pair")});
}

} // namespace mlir::ext::detail
