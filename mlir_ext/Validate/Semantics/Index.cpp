//===- Index.cpp - What the index ops do ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Elementwise.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace mlir::ext::detail {
using namespace index;

void defineIndex(DialectRegistry &registry) {
  for (const auto &one : kIntegerOps)
    addDefaultSemantics(registry, one.inIndex,
                        [kind = one.kind](Operation *op, Machine &machine) {
                          runInteger(op, machine, kind);
                        });
  define<CastSOp, CastUOp>(registry, [](Operation *op, Machine &machine) {
    runResize(op, machine, isa<CastSOp>(op));
  });
  define<CmpOp>(registry, [](CmpOp op, Machine &machine) {
    runIntegerComparison(op, machine, stringifyEnum(op.getPred()));
  });
  define<ConstantOp, BoolConstantOp>(registry, [](auto op, Machine &machine) {
    machine.set(op, makeConstant(machine, op.getValueAttr(), op.getType()));
  });
  define<SizeOfOp>(registry, [](SizeOfOp op, Machine &machine) {
    machine.setInteger(op, machine.getIndexWidth());
  });
}

} // namespace mlir::ext::detail
