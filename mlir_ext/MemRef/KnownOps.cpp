//===- KnownOps.cpp - The ops that memory transforms know -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/MemRef/KnownOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

bool isMemRef(Value value) { return isa<BaseMemRefType>(value.getType()); }

bool isSequentialControlFlow(Operation *op) {
  return isa<affine::AffineForOp, affine::AffineIfOp, scf::ForOp, scf::IfOp,
             scf::WhileOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
             memref::AllocaScopeOp>(op);
}

bool isSynchronousControlFlow(Operation *op) {
  // A launch with a result is asynchronous.
  return isSequentialControlFlow(op) ||
         (isa<gpu::LaunchOp>(op) && op->getNumResults() == 0) ||
         isa<affine::AffineParallelOp, scf::ParallelOp, scf::ReduceOp,
             scf::ForallOp, scf::InParallelOp, linalg::LinalgOp>(op);
}

bool runsSynchronouslyIn(Operation *op, Region *region) {
  for (; op->getParentRegion() != region; op = op->getParentOp())
    if (!op->getParentOp() || !isSynchronousControlFlow(op->getParentOp()))
      return false;
  return true;
}

/// The loads, stores and transfers of the vector dialect, which is not linked.
static bool isVectorAccess(Operation *op) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface || op->getName().getDialectNamespace() != "vector")
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  return !effects.empty() && llvm::all_of(effects, [](const auto &effect) {
    return effect.getValue() && isMemRef(effect.getValue());
  });
}

bool isPlainAccess(Operation *op) {
  return isa<affine::AffineLoadOp, affine::AffineStoreOp,
             affine::AffineVectorLoadOp, affine::AffineVectorStoreOp,
             affine::AffinePrefetchOp, memref::LoadOp, memref::StoreOp,
             memref::CopyOp, memref::PrefetchOp, memref::AllocOp,
             memref::AllocaOp, memref::DeallocOp, linalg::LinalgOp>(op) ||
         isVectorAccess(op);
}

bool isPlainUse(OpOperand &use) {
  Operation *user = use.getOwner();
  // The first operand of these is the value that is stored.
  if (isa<affine::AffineStoreOp, memref::StoreOp>(user))
    return use.getOperandNumber() != 0;
  return isa<memref::DimOp, memref::RankOp>(user) ||
         (isPlainAccess(user) && !isa<memref::DeallocOp>(user));
}

Value getViewedMemRef(Value value) {
  auto view = value.getDefiningOp<ViewLikeOpInterface>();
  return view && isMemRef(value) && isMemRef(view.getViewSource()) &&
                 isa<memref::MemRefDialect>(view->getDialect())
             ? view.getViewSource()
             : Value();
}

std::optional<int64_t> getElementBytes(Type element) {
  int64_t count = 1;
  if (auto vector = dyn_cast<VectorType>(element);
      vector && !vector.isScalable()) {
    count = vector.getNumElements();
    element = vector.getElementType();
  } else if (auto complex = dyn_cast<ComplexType>(element)) {
    count = 2;
    element = complex.getElementType();
  }
  int64_t bits = 0;
  if (!element.isIntOrIndexOrFloat() ||
      llvm::MulOverflow<int64_t>(
          count, element.isIndex() ? 64 : element.getIntOrFloatBitWidth(),
          bits))
    return std::nullopt;
  return llvm::divideCeilSigned(bits, int64_t{8});
}

} // namespace mlir::ext::detail
