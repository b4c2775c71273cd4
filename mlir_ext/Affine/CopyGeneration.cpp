//===- CopyGeneration.cpp - Copies into fast memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/CopyGeneration.h"

#include "mlir_ext/Affine/internal/CopyBox.h"
#include "mlir_ext/MemRef/KnownOps.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Support/Wide.h"

namespace mlir::ext::detail {
using namespace affine;

/// The bounds on a dynamic size may be far above any size that occurs, and the
/// shape of a broadcast far above the memory behind it.
static constexpr Wide kMaxBytesForLooseShape = 1 << 24;

namespace {
/// Collects the ops that emission creates or edits.
struct CopyOps : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    ops.push_back(op);
  }
  void notifyOperationModified(Operation *op) override { ops.push_back(op); }

  SmallVector<Operation *> ops;
};
} // namespace

static bool isInSpace(MemRefType type, unsigned wanted) {
  auto space = dyn_cast_if_present<IntegerAttr>(type.getMemorySpace());
  return space ? space.getValue() == wanted
               : !type.getMemorySpace() && wanted == 0;
}

/// Why a copy of the box could change what the program does, or "".
static StringRef findHazard(const CopyBox &box) {
  if (box.candidate.mayOverlap)
    return "it may overlap another memref of the nest";
  if (box.candidate.mayLackElements && !box.isAllAccessed)
    return "the copy may touch elements that the nest does not, and those may "
           "not exist";
  if (box.candidate.mayBeSeenByCallee)
    return "a function that the nest calls may read what the nest stores";
  return "";
}

/// Nothing if the buffers do not fit.
static std::optional<SmallVector<CopyBox>> plan(RangeProver &prover,
                                                BufferFlow &flow,
                                                AffineForOp nest,
                                                const CopyOptions &options) {
  SmallVector<CopyBox> boxes;
  SmallVector<std::pair<Location, StringRef>> refusals;
  Wide total = 0;
  for (const CopyCandidate &candidate : findCandidates(prover, flow, nest)) {
    auto type = cast<MemRefType>(candidate.memref.getType());
    std::optional<Wide> bytes = getElementBytes(type.getElementType());
    if (!bytes || !isInSpace(type, options.slowSpace))
      continue;
    std::optional<CopyBox> box = findBox(prover, nest, candidate);
    // To write back what was only loaded could undo another thread's store.
    if (!box ||
        (box->isWritten && !box->isOverwritten && flow.mayRunInParallel(nest)))
      continue;
    if (StringRef hazard = findHazard(*box); !hazard.empty()) {
      refusals.emplace_back(candidate.accesses.front()->getLoc(), hazard);
      continue;
    }
    for (int64_t extent : box->shape)
      bytes = multiplySaturating(*bytes, extent);
    if ((!type.hasStaticShape() || candidate.mayRepeatElements) &&
        *bytes > kMaxBytesForLooseShape)
      return std::nullopt;
    total += *bytes;
    if (!fitsInt64(total) || total > Wide{options.capacityInKiB} * 1024)
      return std::nullopt;
    boxes.push_back(std::move(*box));
  }
  for (auto [location, hazard] : refusals)
    emitRemark(location) << "the memref is not copied: " << hazard
                         << "; for an argument, llvm.noalias or the option "
                            "assume-no-alias rules that out";
  return boxes;
}

SmallVector<Operation *> generateCopies(Operation *root,
                                        const CopyOptions &options) {
  RangeProver prover;
  std::optional<BufferFlow> flow;
  SmallVector<std::pair<AffineForOp, SmallVector<CopyBox>>> plans;
  walkOps(root->getRegions(), [&](Operation *op) {
    auto nest = dyn_cast<AffineForOp>(op);
    if (!nest || (options.skipsStridedLoops && nest.getStepAsInt() != 1))
      return WalkResult::advance();
    if (!flow)
      flow.emplace(root, options.assumesNoAlias);
    std::optional<SmallVector<CopyBox>> boxes =
        plan(prover, *flow, nest, options);
    if (!boxes)
      return WalkResult::advance();
    plans.emplace_back(nest, std::move(*boxes));
    return WalkResult::skip();
  });

  CopyOps copies;
  IRRewriter rewriter(root->getContext(), &copies);
  for (const auto &[nest, boxes] : plans)
    for (const CopyBox &box : boxes)
      emitCopies(rewriter, nest, box, options);
  return std::move(copies.ops);
}

} // namespace mlir::ext::detail
