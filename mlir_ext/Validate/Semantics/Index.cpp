//===- Index.cpp - What the index ops do ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace mlir::ext::detail {
using namespace index;

void defineIndex(DialectRegistry &registry) {
  for (const auto &one : kIntegerOps)
    addDefaultSemantics(
        registry, one.inIndex,
        [kind = one.kind](Operation *op, Machine &machine) {
          machine.mapElements(op->getResult(0), [&](ArrayRef<Scalar> in) {
            return computeInteger(machine, kind, in[0], in[1]);
          });
        });
  define<CastSOp, CastUOp>(registry, [](Operation *op, Machine &machine) {
    Value result = op->getResult(0);
    machine.set(result,
                resize(machine.get(op->getOperand(0)).scalar,
                       machine.getWidth(result.getType()), isa<CastSOp>(op)));
  });
  define<CmpOp>(registry, [](CmpOp op, Machine &machine) {
    machine.mapElements(op, [&](ArrayRef<Scalar> in) {
      return compareIntegers(stringifyEnum(op.getPred()), in[0], in[1]);
    });
  });
  define<ConstantOp, BoolConstantOp>(registry, [](auto op, Machine &machine) {
    machine.set(op, makeConstant(machine, op.getValueAttr(), op.getType()));
  });
  define<SizeOfOp>(registry, [](SizeOfOp op, Machine &machine) {
    machine.setInteger(op, machine.getIndexWidth());
  });
}

} // namespace mlir::ext::detail
