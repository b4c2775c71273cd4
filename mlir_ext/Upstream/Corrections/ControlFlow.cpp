//===- ControlFlow.cpp - Corrections for cf -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::ext::detail {

static cf::SwitchOp getSwitchBefore(Operation *op) {
  Block *before = op->getBlock()->getSinglePredecessor();
  return before ? dyn_cast<cf::SwitchOp>(before->back()) : nullptr;
}

static bool followsSwitchWithoutCases(Operation *op) {
  cf::SwitchOp before = getSwitchBefore(op);
  return before && !before.getCaseValues();
}

static bool repeatsCase(cf::SwitchOp op) {
  if (!op || !op.getCaseValues())
    return false;
  auto values = llvm::to_vector(op.getCaseValuesAttr().getValues<APInt>());
  llvm::sort(values,
             [](const APInt &lhs, const APInt &rhs) { return lhs.ult(rhs); });
  return llvm::unique(values) != values.end();
}

static bool hasRepeatedCase(Operation *op) {
  return repeatsCase(cast<cf::SwitchOp>(op)) ||
         repeatsCase(getSwitchBefore(op));
}

Table correctControlFlow() {
  const Hook onSwitch{"cf.switch", Hook::kNameless};
  return makeCorrections(
      "cf",
      {correct<followsSwitchWithoutCases>(
           "switch-after-switch-without-cases", {onSwitch},
           "crashes on the switch before it",
           "a switch after one without cases, until that has become a branch"),
       correct<hasRepeatedCase>(
           "switch-with-repeated-case", {onSwitch},
           "drops a case, and so uncovers a later one with the same value",
           "a switch that has, or follows one that has, a value twice")});
}

} // namespace mlir::ext::detail
