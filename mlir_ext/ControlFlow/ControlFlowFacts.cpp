//===- ControlFlowFacts.cpp - Assertions and branches ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/ControlFlow/ControlFlowFacts.h"

#include "mlir_ext/Range/RangeFacts.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::ext {

/// The first successor is the default.
static void describeCase(cf::SwitchOp op, unsigned successor,
                         GuardFacts &facts) {
  constexpr size_t maxExcluded = 16;
  std::optional<DenseIntElementsAttr> cases = op.getCaseValues();
  if (!cases || facts.getWidth(op.getFlag()) == 0 ||
      cases->getElementType() != op.getFlag().getType())
    return;
  Quantity flag = facts.get(op.getFlag());
  auto values = cases->getValues<APInt>();
  if (successor != 0)
    return facts.assumeEqual(flag, values[successor - 1].getSExtValue());
  for (size_t i = 0; i != std::min(values.size(), maxExcluded); ++i)
    facts.assumeUnequal(flag, values[i].getSExtValue());
}

void registerControlFlowRangeFacts(DialectRegistry &registry) {
  addAssumptionRangeSource<cf::AssertOp>(
      registry, [](cf::AssertOp op, GuardFacts &facts) {
        facts.assumeCondition(op.getArg(), true);
      });
  addBranchRangeSource<cf::CondBranchOp>(
      registry, [](cf::CondBranchOp op, unsigned successor, GuardFacts &facts) {
        facts.assumeCondition(op.getCondition(),
                              successor == cf::CondBranchOp::trueIndex);
      });
  addBranchRangeSource<cf::SwitchOp>(registry, describeCase);
}

} // namespace mlir::ext
