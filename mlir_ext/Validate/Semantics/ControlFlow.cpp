//===- ControlFlow.cpp - What the cf ops do -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::ext::detail {
using namespace cf;

static void runSwitch(SwitchOp op, Machine &machine) {
  Scalar flag = machine.get(op.getFlag()).scalar;
  if (std::optional<DenseIntElementsAttr> cases = op.getCaseValues())
    for (auto [index, value] : llvm::enumerate(cases->getValues<APInt>()))
      if (machine.decide(compareIntegers("eq", flag, value)))
        return machine.branch(op.getCaseDestinations()[index],
                              op.getCaseOperands(index));
  machine.require(!flag.isPoison(), "poison decides a branch");
  machine.branch(op.getDefaultDestination(), op.getDefaultOperands());
}

void defineControlFlow(DialectRegistry &registry) {
  define<BranchOp>(registry, [](BranchOp op, Machine &machine) {
    machine.branch(op.getDest(), op.getDestOperands());
  });
  define<CondBranchOp>(registry, [](CondBranchOp op, Machine &machine) {
    if (machine.getInteger(op.getCondition()))
      return machine.branch(op.getTrueDest(), op.getTrueDestOperands());
    machine.branch(op.getFalseDest(), op.getFalseDestOperands());
  });
  define<SwitchOp>(registry, runSwitch);
  define<AssertOp>(registry, [](AssertOp op, Machine &machine) {
    if (!machine.getInteger(op.getArg()))
      machine.abort(op.getMsg());
  });
}

} // namespace mlir::ext::detail
