//===- BufferHoisting.cpp - One buffer for all tiles ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Hoist/BufferHoisting.h"

#include "mlir_ext/MemRef/BufferFlow.h"
#include "mlir_ext/MemRef/KnownOps.h"
#include "mlir_ext/Passes/Hoist/BufferSizing.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

/// Whether each use of `buffer` ends within the iteration, and takes any
/// strided layout.
static bool isUsedInPlace(Value buffer) {
  SmallVector<Value> views = {buffer};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      if (!runsSynchronouslyIn(user, view.getParentRegion()))
        return false;
      bool takesAnyLayout =
          isa<memref::LoadOp, memref::StoreOp, memref::CopyOp, memref::DimOp,
              affine::AffineLoadOp, affine::AffineStoreOp, linalg::LinalgOp>(
              user);
      if (isa<memref::SubViewOp>(user))
        views.push_back(user->getResult(0));
      else if (isa<memref::DeallocOp>(user)
                   ? view != buffer
                   : !takesAnyLayout || !isPlainUse(use))
        return false;
    }
  }
  return true;
}

/// Gives the subviews of `view`, and theirs, the types that its layout implies.
static void retypeSubViews(RewriterBase &rewriter, Value view) {
  SmallVector<Value> views = {view};
  while (!views.empty()) {
    for (Operation *user : views.pop_back_val().getUsers()) {
      auto subView = dyn_cast<memref::SubViewOp>(user);
      if (!subView)
        continue;
      MemRefType type = memref::SubViewOp::inferRankReducedResultType(
          subView.getType().getShape(), subView.getSourceType(),
          subView.getMixedOffsets(), subView.getMixedSizes(),
          subView.getMixedStrides());
      rewriter.modifyOpInPlace(user,
                               [&] { subView.getResult().setType(type); });
      views.push_back(subView);
    }
  }
}

/// Returns the bytes of the new buffer, which count as 0 if they are dynamic.
template <typename AllocOp>
static std::optional<uint64_t> hoist(RewriterBase &rewriter,
                                     BufferSizing &sizing, AllocOp alloc,
                                     uint64_t maxBytes) {
  MemRefType type = alloc.getType();
  if (type.hasStaticShape() || llvm::is_contained(type.getShape(), 0) ||
      !type.getLayout().isIdentity() || !isUsedInPlace(alloc))
    return std::nullopt;
  // The size of the stack is not known, so a buffer there has to be constant.
  std::optional<HoistedSizes> hoisted =
      sizing.buildSizes(rewriter, alloc, type, maxBytes,
                        /*mayBeDynamic=*/isa<memref::AllocOp>(*alloc));
  if (!hoisted)
    return std::nullopt;

  Location location = alloc.getLoc();
  rewriter.setInsertionPoint(hoisted->loop);
  auto whole = AllocOp::create(
      rewriter, location, MemRefType::Builder(type).setShape(hoisted->shape),
      hoisted->dynamicSizes, alloc.getAlignmentAttr());
  whole->setDiscardableAttrs(alloc->getDiscardableAttrDictionary());

  // IR that frees nothing may still be on its way to a deallocation pass.
  bool isFreed = false;
  for (Operation *user : llvm::make_early_inc_range(alloc->getUsers())) {
    if (!isa<memref::DeallocOp>(user))
      continue;
    isFreed = true;
    rewriter.eraseOp(user);
  }
  if (isFreed) {
    rewriter.setInsertionPointAfter(hoisted->loop);
    memref::DeallocOp::create(rewriter, location, whole);
  }

  rewriter.setInsertionPoint(alloc);
  Value view = memref::SubViewOp::create(
      rewriter, location, whole,
      SmallVector<OpFoldResult>(type.getRank(), rewriter.getIndexAttr(0)),
      getMixedValues(type.getShape(), alloc.getDynamicSizes(), rewriter),
      SmallVector<OpFoldResult>(type.getRank(), rewriter.getIndexAttr(1)));
  rewriter.replaceOp(alloc, view);
  retypeSubViews(rewriter, view);
  return hoisted->constantBytes;
}

/// A larger frame in each call of a recursive function can overflow the stack.
static bool mayRecurse(Operation *function, BufferFlow &flow) {
  return !walkOps(function, [&](Operation *op) {
    return isa<CallOpInterface>(op) &&
                   !(isa<func::CallOp>(op) && flow.callsExternalFunction(op))
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
}

/// Whether an `alloca` just before `op` is in an allocation scope, and runs at
/// most once in it. A loop is no such scope, as its lowering never resets the
/// stack.
static bool runsOncePerStackFrame(Operation *op) {
  while (true) {
    Block *block = op->getBlock();
    if (!block || (!block->isEntryBlock() && block->isReachable(block)))
      return false;
    op = block->getParentOp();
    if (!isa<affine::AffineIfOp, scf::ExecuteRegionOp, scf::IfOp,
             scf::IndexSwitchOp>(op))
      return op->hasTrait<OpTrait::AutomaticAllocationScope>() &&
             isa<FunctionOpInterface, gpu::LaunchOp, memref::AllocaScopeOp>(op);
  }
}

bool hoistBuffers(Operation *root, const HoistingLimits &limits) {
  SmallVector<Operation *> allocations;
  forEachOp(root, [&](Operation *op) {
    if (isa<memref::AllocOp, memref::AllocaOp>(op))
      allocations.push_back(op);
  });
  RangeProver prover;
  IRRewriter rewriter(root->getContext(), prover.getListener());
  BufferSizing sizing(root->getContext(), prover);
  std::optional<BufferFlow> flow;
  DenseMap<Operation *, uint64_t> stackLeft;
  bool changed = false;
  for (Operation *op : allocations) {
    if (auto alloc = dyn_cast<memref::AllocOp>(op)) {
      changed |= hoist(rewriter, sizing, alloc, limits.heap).has_value();
      continue;
    }
    auto alloca = cast<memref::AllocaOp>(op);
    Operation *function =
        op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    if (!function || alloca.getType().hasStaticShape() ||
        !runsOncePerStackFrame(sizing.getOutermostLoop(op)))
      continue;
    if (!flow)
      flow.emplace(root);
    auto [left, isNew] = stackLeft.try_emplace(function, limits.stack);
    if (isNew && mayRecurse(function, *flow))
      left->second = 0;
    if (auto bytes = hoist(rewriter, sizing, alloca, left->second)) {
      left->second -= *bytes;
      changed = true;
    }
  }
  return changed;
}

} // namespace mlir::ext::detail
