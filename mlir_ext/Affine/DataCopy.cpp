//===- DataCopy.cpp - Copies into fast memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/DataCopy.h"

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/AffineForFold.h"
#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/internal/CleanUp.h"
#include "mlir_ext/Affine/internal/CopyBox.h"
#include "mlir_ext/Rewrite/internal/Walk.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

namespace detail {
#define GEN_PASS_DECL_AFFINEDATACOPYGENERATE
#define GEN_PASS_DEF_AFFINEDATACOPYGENERATE
#include "mlir_ext/Affine/Passes.h.inc"
} // namespace detail

static std::optional<Wide> getElementBytes(Type type) {
  Wide count = 1;
  if (auto vector = dyn_cast<VectorType>(type);
      vector && !vector.isScalable()) {
    count = vector.getNumElements();
    type = vector.getElementType();
  } else if (auto complex = dyn_cast<ComplexType>(type)) {
    count = 2;
    type = complex.getElementType();
  }
  if (!type.isIntOrIndexOrFloat())
    return std::nullopt;
  return divideCeil(
      count * (type.isIndex() ? 64 : type.getIntOrFloatBitWidth()), 8);
}

/// The bounds on a dynamic size may be far above any size that occurs.
static constexpr Wide kMaxBytesForDynamicShape = 1 << 24;

namespace {
/// Collects the ops that emission creates or edits.
struct CopyOps : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    ops.push_back(op);
  }
  void notifyOperationModified(Operation *op) override { ops.push_back(op); }

  SmallVector<Operation *> ops;
};

class DataCopyPass
    : public detail::impl::AffineDataCopyGenerateBase<DataCopyPass> {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<AffineDialect, memref::MemRefDialect>();
    registerAffineRangeFacts(registry);
    registerAffineFoldExtension(registry);
  }

  void runOnOperation() override;

private:
  bool isInSlowMemory(MemRefType type) const {
    auto space = dyn_cast_if_present<IntegerAttr>(type.getMemorySpace());
    return space ? space.getValue() == slowMemorySpace
                 : !type.getMemorySpace() && slowMemorySpace == 0;
  }

  /// Nothing if the buffers do not fit.
  std::optional<SmallVector<CopyBox>> plan(Prover &prover, CopySafety &safety,
                                           AffineForOp nest) const;
};
} // namespace

std::optional<SmallVector<CopyBox>>
DataCopyPass::plan(Prover &prover, CopySafety &safety, AffineForOp nest) const {
  SmallVector<CopyBox> boxes;
  Wide total = 0;
  for (const CopyCandidate &candidate : safety.findCandidates(nest)) {
    auto type = cast<MemRefType>(candidate.memref.getType());
    std::optional<Wide> bytes = getElementBytes(type.getElementType());
    if (!bytes || !isInSlowMemory(type))
      continue;
    std::optional<CopyBox> box = findBox(prover, nest, candidate);
    // To write back what was only loaded could undo another thread's store.
    if (!box || (box->isWritten && !box->isOverwritten &&
                 safety.mayRunInParallel(nest)))
      continue;
    for (int64_t extent : box->shape)
      bytes = multiplySaturating(*bytes, extent);
    if (!type.hasStaticShape() && *bytes > kMaxBytesForDynamicShape)
      return std::nullopt;
    total += *bytes;
    if (!fitsInt64(total) || total > Wide{fastMemoryCapacity} * 1024)
      return std::nullopt;
    boxes.push_back(std::move(*box));
  }
  return boxes;
}

void DataCopyPass::runOnOperation() {
  Prover prover;
  std::optional<CopySafety> safety;
  SmallVector<std::pair<AffineForOp, SmallVector<CopyBox>>> plans;
  walkOps(getOperation()->getRegions(), [&](Operation *op) {
    auto nest = dyn_cast<AffineForOp>(op);
    if (!nest || (skipNonUnitStrideLoops && nest.getStepAsInt() != 1))
      return WalkResult::advance();
    if (!safety)
      safety.emplace(getOperation());
    std::optional<SmallVector<CopyBox>> boxes = plan(prover, *safety, nest);
    if (!boxes)
      return WalkResult::advance();
    plans.emplace_back(nest, std::move(*boxes));
    return WalkResult::skip();
  });

  CopyOps copies;
  IRRewriter rewriter(&getContext(), &copies);
  for (const auto &[nest, boxes] : plans)
    for (const CopyBox &box : boxes)
      emitCopies(
          rewriter, nest, box,
          {fastMemorySpace, slowMemorySpace, tagMemorySpace, generateDma});
  cleanUpAffineOps(std::move(copies.ops),
                   [](RewritePatternSet &patterns, RangeOptions options) {
                     options.promoteSingleIter = true;
                     populateAffineLoopBoundPatterns(patterns, options);
                     populateAffineTrivialLoopPatterns(patterns, options);
                   });
}

std::unique_ptr<Pass> createAffineDataCopyGeneratePass() {
  return detail::createAffineDataCopyGenerate();
}

} // namespace mlir::ext
