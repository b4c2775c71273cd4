//===- DeadOps.cpp - Whether an unused op can go --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/DeadOps.h"

#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

/// Judges `op` apart from its regions.
bool DeadOpOracle::mustStay(Operation *op, const OpInfo &info) const {
  if (config.filter && !config.filter(op))
    return true;
  if (!info.effects && !info.hasRecursiveEffects)
    // A dialect can supply the interface for an op that lacks it.
    return op->getNumRegions() != 0 || !wouldOpBeTriviallyDead(op);
  if (!info.effects)
    return false;
  SmallVector<MemoryEffects::EffectInstance, 4> effects;
  info.effects->getEffects(info.effects, op, effects);
  auto isOwnAllocation = [&](Value value) {
    return value && value.getDefiningOp() == op &&
           llvm::any_of(effects, [&](const auto &effect) {
             return effect.getValue() == value &&
                    isa<MemoryEffects::Allocate>(effect.getEffect());
           });
  };
  return llvm::any_of(effects, [&](const auto &effect) {
    return !isa<MemoryEffects::Read>(effect.getEffect()) &&
           !isOwnAllocation(effect.getValue());
  });
}

bool DeadOpOracle::isRemovable(Operation *op, const OpInfo &info) {
  if (info.isPinned)
    return false;
  if (op->getNumRegions() == 0)
    return !mustStay(op, info);
  return walkOps(op, [&](Operation *nested) {
    const OpInfo &nestedInfo = table.get(nested);
    bool isKnown = nested->getNumRegions() != 0 && holdsEffect.contains(nested);
    if (isKnown || mustStay(nested, nestedInfo)) {
      while (nested != op && (nested = nested->getParentOp()) != op)
        holdsEffect.insert(nested);
      return WalkResult::interrupt();
    }
    if (nestedInfo.hasRecursiveEffects)
      return WalkResult::advance();
    bool holdsFilteredOp =
        config.filter && !walkOps(nested->getRegions(), [&](Operation *inner) {
          return WalkResult(success(config.filter(inner)));
        });
    return holdsFilteredOp ? WalkResult::interrupt() : WalkResult::skip();
  });
}

} // namespace mlir::ext::detail
