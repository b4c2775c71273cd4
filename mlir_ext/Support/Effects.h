//===- Effects.h - What an op may do, and where -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_EFFECTS_H
#define MLIR_EXT_SUPPORT_EFFECTS_H

#include "mlir_ext/Support/Walk.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// Whether upstream may run `op` anywhere, whatever its regions hold.
inline bool isHoistedWhole(Operation *op) {
  auto speculatable = dyn_cast<ConditionallySpeculatable>(op);
  return speculatable &&
         speculatable.getSpeculatability() == Speculation::Speculatable &&
         !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         isMemoryEffectFree(op);
}

/// Whether upstream may run `root` earlier, or where it would not have run, as
/// loop-invariant code motion does. A large op is not read to its end.
inline bool mayBeHoisted(Operation *root) {
  if (root->hasTrait<OpTrait::IsTerminator>())
    return false;
  int opsLeft = 256;
  bool isPinned = false;
  walkOps(root, [&](Operation *op) {
    if (op->getNumRegions() != 0 && isHoistedWhole(op))
      return WalkResult::skip();
    auto speculatable = dyn_cast<ConditionallySpeculatable>(op);
    isPinned =
        !speculatable ||
        speculatable.getSpeculatability() == Speculation::NotSpeculatable ||
        (op->getNumRegions() == 0 && !isMemoryEffectFree(op));
    return WalkResult(success(!isPinned && --opsLeft != 0));
  });
  return !isPinned;
}

/// The values from outside `root` that it or an op in it reads. A large op is
/// not read to its end.
inline SmallVector<Value> findInputs(Operation *root) {
  SmallVector<Value> inputs;
  int opsLeft = 256;
  walkOps(root, [&](Operation *op) {
    for (Value operand : op->getOperands())
      if (op == root ||
          !root->isAncestor(operand.getParentRegion()->getParentOp()))
        inputs.push_back(operand);
    return WalkResult(success(--opsLeft != 0));
  });
  return inputs;
}

/// Whether upstream may compute all of `values` before `loop`. For a long
/// chain, the answer is `ifUnsure`.
inline bool isInvariant(ValueRange values, Operation *loop, bool ifUnsure) {
  constexpr size_t maxValues = 256;
  llvm::SmallSetVector<Value, 8> reached(values.begin(), values.end());
  for (size_t i = 0; i != reached.size(); ++i) {
    if (i == maxValues)
      return ifUnsure;
    Value value = reached[i];
    if (!loop->isAncestor(value.getParentRegion()->getParentOp()))
      continue;
    Operation *producer = value.getDefiningOp();
    if (!producer || !mayBeHoisted(producer))
      return false;
    reached.insert_range(findInputs(producer));
  }
  return true;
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
