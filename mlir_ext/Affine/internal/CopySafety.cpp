//===- CopySafety.cpp - Which memrefs a nest may copy ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CopySafety.h"

#include "mlir_ext/MemRef/KnownOps.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {
using namespace affine;

/// Whether different subscripts provably mean different elements.
static bool isInjective(MemRefType type) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  Wide reach = 0;
  for (auto [size, stride] :
       llvm::reverse(llvm::zip_equal(type.getShape(), strides))) {
    if (size == 1)
      continue;
    if (stride <= reach)
      return false;
    reach = ShapedType::isDynamic(size) ? kInfinity
                                        : reach + Wide{size - 1} * stride;
  }
  return true;
}

namespace {
/// What a nest does with memory.
struct NestContents {
  llvm::MapVector<Value, SmallVector<Operation *>> accesses;
  /// All memrefs that it uses, and those that it uses in some other way.
  llvm::SetVector<Value> reached;
  DenseSet<Value> usedOtherwise;
  /// Those of which it may do more than load.
  llvm::SetVector<Value> written;
  bool hasCalls = false;
  /// Calls of functions that may do anything, such as end the program.
  bool hasOpaqueCalls = false;
};
} // namespace

/// Nothing if the nest has an op that is not known.
static std::optional<NestContents> readNest(AffineForOp nest,
                                            BufferFlow &flow) {
  NestContents contents;
  Region *scope = getAffineScope(nest);
  bool isKnown = walkOps(nest.getOperation(), [&](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op)) {
      contents.hasCalls = true;
      contents.hasOpaqueCalls |= !flow.callsExternalFunction(call);
    } else if (!isSynchronousControlFlow(op) && !isPlainAccess(op) &&
               !isMemoryEffectFree(op) &&
               !(op->hasTrait<OpTrait::IsTerminator>() &&
                 isSynchronousControlFlow(op->getParentOp()))) {
      return WalkResult::interrupt();
    }
    for (OpOperand &operand : op->getOpOperands()) {
      Value value = operand.get();
      if (!isMemRef(value) || isa<memref::DimOp>(op))
        continue;
      contents.reached.insert(value);
      if (!isa<AffineLoadOp, memref::LoadOp>(op))
        contents.written.insert(value);
      bool isAccess = isa<AffineLoadOp>(op) ||
                      (isa<AffineStoreOp>(op) && isPlainUse(operand) &&
                       isInjective(cast<MemRefType>(value.getType())));
      if (isAccess && getAffineScope(op) == scope)
        contents.accesses[value].push_back(op);
      else
        contents.usedOtherwise.insert(value);
    }
    return WalkResult::advance();
  });
  return isKnown ? std::optional(std::move(contents)) : std::nullopt;
}

/// Whether `access` runs at least once whenever `nest` does.
static bool alwaysRuns(RangeProver &prover, Operation *access,
                       AffineForOp nest) {
  for (Operation *op = access; op != nest;) {
    auto loop = dyn_cast<AffineForOp>(op = op->getParentOp());
    if (!loop || !getRange(prover, getAxis(loop)).alwaysRuns(prover, loop))
      return false;
  }
  return true;
}

SmallVector<CopyCandidate> findCandidates(RangeProver &prover, BufferFlow &flow,
                                          AffineForOp nest) {
  std::optional<NestContents> contents = readNest(nest, flow);
  // A callee could wait at a barrier for what another thread stores.
  if (!contents || contents->accesses.empty() ||
      (contents->hasCalls && flow.mayRunInParallel(nest)))
    return {};
  OverlapSet reached(flow, nest, contents->reached.getArrayRef());
  OverlapSet written(flow, nest, contents->written.getArrayRef());

  SmallVector<CopyCandidate> candidates;
  for (auto &[memref, accesses] : contents->accesses) {
    if (contents->usedOtherwise.contains(memref) ||
        !nest.isDefinedOutsideOfLoop(memref))
      continue;
    Origin origin = flow.findOrigin(memref);
    Exposure exposure = flow.getExposure(origin, nest);
    bool isHiddenFromCallees =
        exposure == Exposure::None &&
        (origin.kind == Origin::Kind::Allocation ||
         (origin.kind == Origin::Kind::Argument && !contents->hasOpaqueCalls &&
          !flow.hasCallers(origin)));
    if (exposure == Exposure::Unknown ||
        (contents->hasCalls && !isHiddenFromCallees))
      continue;
    // The copies run even if the nest would not have touched the memory, which
    // may have been freed, or may be a global that must not be written.
    auto isStore = llvm::IsaPred<AffineStoreOp>;
    bool needsStore =
        flow.mayBeGlobal(origin, nest) && llvm::any_of(accesses, isStore);
    if ((exposure == Exposure::Kept || needsStore) &&
        llvm::none_of(accesses, [&](Operation *access) {
          return (!needsStore || isStore(access)) &&
                 alwaysRuns(prover, access, nest);
        }))
      continue;
    CopyCandidate &candidate = candidates.emplace_back();
    candidate.memref = memref;
    candidate.isAlwaysAccessed = alwaysRuns(prover, accesses.front(), nest);
    candidate.accesses = std::move(accesses);
    candidate.mayRepeatElements =
        !isInjective(cast<MemRefType>(memref.getType()));
    candidate.mayOverlap = contents->written.contains(memref)
                               ? reached.overlaps(memref, /*isMember=*/true)
                               : written.overlaps(memref, /*isMember=*/false);
    candidate.mayBeSeenByCallee = contents->hasCalls &&
                                  contents->written.contains(memref) &&
                                  flow.mayBeKnownOutside(origin, nest);
    candidate.mayLackElements = flow.mayLackElements(origin, nest);
    candidate.mayBeShared = flow.mayBeShared(origin, nest);
  }
  return candidates;
}

} // namespace mlir::ext::detail
