//===- HoistTileBuffers.cpp - One buffer for all tiles --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Linalg/HoistTileBuffers.h"

#include "mlir_ext/Linalg/internal/BoundSearch.h"
#include "mlir_ext/Rewrite/internal/Walk.h"
#include "mlir_ext/SCF/SCFFacts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext {
using namespace detail;

namespace detail {
#define GEN_PASS_DECL_HOISTTILEBUFFERS
#define GEN_PASS_DEF_HOISTTILEBUFFERS
#include "mlir_ext/Linalg/Passes.h.inc"
} // namespace detail

/// Whether each use of `buffer` ends with its op, and takes any strided layout.
static bool isUsedInPlace(Value buffer) {
  SmallVector<Value> views = {buffer};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      bool isHarmless = isa<memref::LoadOp, memref::CopyOp, memref::DimOp,
                            affine::AffineLoadOp, linalg::LinalgOp>(user);
      if (isa<memref::StoreOp, affine::AffineStoreOp>(user))
        isHarmless = use.getOperandNumber() != 0;
      else if (isa<memref::DeallocOp>(user))
        isHarmless = view == buffer;
      if (isa<memref::SubViewOp>(user))
        views.push_back(user->getResult(0));
      else if (!isHarmless)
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

/// A bound may be far above any size that occurs, and a stack is small.
static bool isModest(ArrayRef<LoopIndependentBound> bounds, bool isOnStack) {
  Wide product = 1;
  for (const LoopIndependentBound &bound : bounds) {
    if (bound.map.isConstant())
      product = multiplySaturating(
          product, *llvm::max_element(bound.map.getConstantResults()));
    else if (isOnStack)
      return false;
  }
  return product <= (isOnStack ? 1 << 14 : 1 << 24);
}

template <typename AllocOp>
static void hoist(RewriterBase &rewriter, Prover &prover, AllocOp alloc) {
  MemRefType type = alloc.getType();
  if (type.hasStaticShape() || !type.getLayout().isIdentity() ||
      !isUsedInPlace(alloc))
    return;
  Operation *target = nullptr;
  SmallVector<LoopIndependentBound> bounds;
  for (Operation *loop = alloc->getParentOp();
       isa_and_present<scf::ForOp, affine::AffineForOp>(loop);
       loop = loop->getParentOp()) {
    SmallVector<LoopIndependentBound> found;
    for (Value size : alloc.getDynamicSizes())
      if (auto bound = findLoopIndependentBound(prover, loop, size))
        found.push_back(std::move(*bound));
    if (found.size() != alloc.getDynamicSizes().size() ||
        !isModest(found, std::is_same_v<AllocOp, memref::AllocaOp>))
      break;
    target = loop;
    bounds = std::move(found);
  }
  if (!target)
    return;

  Location location = alloc.getLoc();
  rewriter.setInsertionPoint(target);
  SmallVector<int64_t> shape(type.getShape());
  SmallVector<Value> dynamicSizes;
  LoopIndependentBound *bound = bounds.begin();
  for (int64_t &size : llvm::make_filter_range(shape, ShapedType::isDynamic)) {
    // The bound of a loop that does not run may be negative.
    bound->map = bound->map.insertResult(rewriter.getAffineConstantExpr(0), 0);
    if (bound->map.isConstant())
      size = *llvm::max_element(bound->map.getConstantResults());
    else
      dynamicSizes.push_back(bound->build(rewriter, location));
    ++bound;
  }
  Value whole = AllocOp::create(rewriter, location,
                                MemRefType::Builder(type).setShape(shape),
                                dynamicSizes, alloc.getAlignmentAttr());
  whole.getDefiningOp()->setDiscardableAttrs(
      alloc->getDiscardableAttrDictionary());
  if (std::is_same_v<AllocOp, memref::AllocOp>) {
    rewriter.setInsertionPointAfter(target);
    memref::DeallocOp::create(rewriter, location, whole);
  }

  for (Operation *user : llvm::make_early_inc_range(alloc->getUsers()))
    if (isa<memref::DeallocOp>(user))
      rewriter.eraseOp(user);
  rewriter.setInsertionPoint(alloc);
  Value view = memref::SubViewOp::create(
      rewriter, location, whole,
      SmallVector<OpFoldResult>(shape.size(), rewriter.getIndexAttr(0)),
      getMixedValues(type.getShape(), alloc.getDynamicSizes(), rewriter),
      SmallVector<OpFoldResult>(shape.size(), rewriter.getIndexAttr(1)));
  rewriter.replaceOp(alloc, view);
  retypeSubViews(rewriter, view);
}

namespace {
struct HoistTileBuffersPass
    : detail::impl::HoistTileBuffersBase<HoistTileBuffersPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect>();
    registerSCFRangeFacts(registry);
  }

  void runOnOperation() override {
    SmallVector<Operation *> allocations;
    forEachOp(getOperation(), [&](Operation *op) {
      if (isa<memref::AllocOp, memref::AllocaOp>(op))
        allocations.push_back(op);
    });
    Prover prover;
    IRRewriter rewriter(&getContext(), &prover);
    for (Operation *op : allocations) {
      if (auto alloc = dyn_cast<memref::AllocOp>(op))
        hoist(rewriter, prover, alloc);
      else
        hoist(rewriter, prover, cast<memref::AllocaOp>(op));
    }
  }
};
} // namespace

std::unique_ptr<Pass> createHoistTileBuffersPass() {
  return detail::createHoistTileBuffers();
}

} // namespace mlir::ext
