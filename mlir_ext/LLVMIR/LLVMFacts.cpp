//===- LLVMFacts.cpp - Assumptions in the LLVM dialect --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/LLVMIR/LLVMFacts.h"

#include "mlir_ext/Range/RangeFacts.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::ext {

static void describeArgument(Operation *op, Value value, ValueFacts &facts) {
  auto function = cast<FunctionOpInterface>(op);
  unsigned position = cast<BlockArgument>(value).getArgNumber();
  if (!value.getParentBlock()->isEntryBlock() ||
      position >= function.getNumArguments())
    return;
  auto range = function.getArgAttrOfType<LLVM::ConstantRangeAttr>(
      position, LLVM::LLVMDialect::getRangeAttrName());
  if (!range || range.getLower().getBitWidth() != facts.getWidth(value) ||
      range.getLower() == range.getUpper())
    return;
  // It leaves out its upper end, and may go round the type.
  int64_t first = range.getLower().getSExtValue();
  int64_t last = (range.getUpper() - 1).getSExtValue();
  if (first > last)
    return;
  facts.addLowerBound(first);
  facts.addUpperBound(last);
}

void registerLLVMRangeFacts(DialectRegistry &registry) {
  addAssumptionRangeSource<LLVM::AssumeOp>(
      registry, [](LLVM::AssumeOp op, GuardFacts &facts) {
        facts.assumeCondition(op.getCond(), true);
      });
  // By name, so that this links neither of the other two dialects.
  for (StringRef function : {"func.func", "gpu.func", "llvm.func"})
    addValueRangeSource(registry, function, describeArgument);
}

} // namespace mlir::ext
