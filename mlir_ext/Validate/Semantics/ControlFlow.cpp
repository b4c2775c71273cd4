//===- ControlFlow.cpp - What the cf ops do -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::ext::detail {
using namespace cf;

void defineControlFlow(DialectRegistry &registry) {
  define<BranchOp>(registry, [](BranchOp op, Machine &machine) {
    machine.branch(op.getDest(), op.getDestOperands());
  });
  define<CondBranchOp>(registry, [](CondBranchOp op, Machine &machine) {
    if (machine.getInteger(op.getCondition()))
      return machine.branch(op.getTrueDest(), op.getTrueDestOperands());
    machine.branch(op.getFalseDest(), op.getFalseDestOperands());
  });
  define<SwitchOp>(registry, [](SwitchOp op, Machine &machine) {
    runSwitch(op, machine, op.getFlag());
  });
  define<AssertOp>(registry, [](AssertOp op, Machine &machine) {
    if (!machine.getInteger(op.getArg()))
      machine.abort(op.getMsg());
  });
}

} // namespace mlir::ext::detail
