//===- Effects.h - What an op may do, and where -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_EFFECTS_H
#define MLIR_EXT_SUPPORT_EFFECTS_H

#include "mlir_ext/Support/Walk.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::ext::detail {

/// Whether upstream may run `root` earlier, or where it would not have run, as
/// loop-invariant code motion does. A large op is not read to its end.
inline bool mayBeHoisted(Operation *root) {
  if (root->hasTrait<OpTrait::IsTerminator>())
    return false;
  int opsLeft = 256;
  bool isPinned = false;
  walkOps(root, [&](Operation *op) {
    auto speculatable = dyn_cast<ConditionallySpeculatable>(op);
    isPinned =
        !speculatable ||
        speculatable.getSpeculatability() == Speculation::NotSpeculatable ||
        (op->getNumRegions() == 0 && !isMemoryEffectFree(op));
    return WalkResult(success(!isPinned && --opsLeft != 0));
  });
  return !isPinned;
}

/// Whether the program may end in `root`. An assertion has an effect on no
/// value in particular, and a call may have any. A large op counts as one that
/// may.
inline bool mayStopTheRun(Operation *root) {
  int opsLeft = 4096;
  return !walkOps(root, [&](Operation *op) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    auto known = dyn_cast<MemoryEffectOpInterface>(op);
    if (known)
      known.getEffects(effects);
    return WalkResult(success(
        (known || op->hasTrait<OpTrait::HasRecursiveMemoryEffects>()) &&
        llvm::all_of(effects,
                     [](const auto &effect) { return effect.getValue(); }) &&
        --opsLeft != 0));
  });
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_EFFECTS_H
