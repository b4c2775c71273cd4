//===- LLVM.cpp - The assumptions of the LLVM dialect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::ext::detail {

/// A range leaves out its upper end, and may go round the type.
static void checkRanges(Operation *op, Machine &machine) {
  auto function = cast<FunctionOpInterface>(op);
  for (unsigned position : llvm::seq(function.getNumArguments())) {
    auto range = function.getArgAttrOfType<LLVM::ConstantRangeAttr>(
        position, kArgumentRanges);
    Value argument = function.getArgument(position);
    if (!range || !argument.getType().isIntOrIndex())
      continue;
    Scalar value = machine.get(argument).scalar;
    APInt lower = range.getLower();
    APInt upper = range.getUpper();
    if (value.isPoison() || lower == upper || lower.getBitWidth() > 64 ||
        value.bits.getBitWidth() != lower.getBitWidth() ||
        (value.bits - lower).ult(upper - lower))
      continue;
    machine.requireEqual(
        value.bits.getSExtValue(),
        (value.bits.slt(lower) ? lower : upper - 1).getSExtValue(),
        "an argument is outside its range");
  }
}

void defineLLVM(DialectRegistry &registry) {
  addDefaultSemantics(registry, kArgumentRanges, checkRanges);
  define<LLVM::AssumeOp>(registry, [](LLVM::AssumeOp op, Machine &machine) {
    machine.require(machine.getInteger(op.getCond()) != 0,
                    "an assumption is false");
  });
}

} // namespace mlir::ext::detail
