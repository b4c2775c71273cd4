//===- Func.cpp - What the func ops do ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/xxhash.h"
#include <map>

namespace mlir::ext::detail {
using namespace func;

namespace {
/// The functions that have been taken as values, by their bits.
struct FunctionValues : std::map<uint64_t, Operation *> {};
} // namespace

static void call(Machine &machine, Operation *op, Operation *callee,
                 ValueRange arguments) {
  if (!callee)
    return machine.giveUp("a call to a symbol that is not in the input");
  if (callee->getRegion(0).empty())
    return machine.callExternal(SymbolTable::getSymbolName(callee), arguments,
                                op->getResults());
  machine.set(op->getResults(), machine.call(callee, machine.get(arguments)));
}

void defineFunc(DialectRegistry &registry) {
  define<CallOp>(registry, [](CallOp op, Machine &machine) {
    call(machine, op, machine.findSymbol(op, op.getCalleeAttr()),
         op.getOperands());
  });
  define<ConstantOp>(registry, [](ConstantOp op, Machine &machine) {
    uint64_t token = llvm::xxh3_64bits(op.getValue());
    machine.getContext<FunctionValues>()[token] =
        machine.findSymbol(op, op.getValueAttr());
    machine.setInteger(op, static_cast<int64_t>(token));
  });
  define<CallIndirectOp>(registry, [](CallIndirectOp op, Machine &machine) {
    int64_t token = machine.getInteger(op.getCallee());
    auto known = machine.getContext<FunctionValues>().find(token);
    if (known == machine.getContext<FunctionValues>().end())
      return machine.callExternal(std::to_string(token), op.getArgOperands(),
                                  op->getResults());
    call(machine, op, known->second, op.getArgOperands());
  });
}

} // namespace mlir::ext::detail
