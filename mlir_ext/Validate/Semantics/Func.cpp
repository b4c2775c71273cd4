//===- Func.cpp - What the func ops do ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Elementwise.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/xxhash.h"
#include <map>

namespace mlir::ext::detail {
using namespace func;

namespace {
/// The functions that have been taken as values, by their bits.
struct FunctionValues : std::map<uint64_t, Operation *> {};
} // namespace

void runCall(Operation *op, Machine &machine, Operation *callee,
             ValueRange arguments) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(callee);
  if (!function)
    return machine.giveUp("a call to a symbol that is not in the input");
  // The lowering gives such a declaration a body that only passes the call on.
  bool isWrapper = false;
  if (callee->getDiscardableAttr("llvm.emit_c_interface"))
    isWrapper = llvm::any_of(machine.getOriginalSymbols(), [&](Operation *one) {
      auto declared = dyn_cast<FuncOp>(one);
      return declared && declared.isExternal() &&
             declared.getName() == function.getName();
    });
  if (!function.isExternal() && !isWrapper)
    return machine.set(op->getResults(),
                       machine.call(callee, machine.get(arguments)));
  if (!runMathFunction(op, machine, function.getName()))
    machine.callExternal(function.getName(), arguments, op->getResults());
}

void takeFunction(Machine &machine, Value result, Operation *function) {
  if (!function)
    return machine.giveUp("a function that is not in the input");
  uint64_t token = llvm::xxh3_64bits(SymbolTable::getSymbolName(function));
  machine.getContext<FunctionValues>()[token] = function;
  machine.setInteger(result, static_cast<int64_t>(token));
}

void runIndirectCall(Operation *op, Machine &machine, ValueRange arguments) {
  int64_t token = machine.getInteger(op->getOperand(0));
  auto known = machine.getContext<FunctionValues>().find(token);
  if (known == machine.getContext<FunctionValues>().end())
    return machine.callExternal(std::to_string(token), arguments,
                                op->getResults());
  runCall(op, machine, known->second, arguments);
}

void defineFunc(DialectRegistry &registry) {
  define<CallOp>(registry, [](CallOp op, Machine &machine) {
    runCall(op, machine, machine.findSymbol(op, op.getCalleeAttr()),
            op.getOperands());
  });
  define<ConstantOp>(registry, [](ConstantOp op, Machine &machine) {
    takeFunction(machine, op, machine.findSymbol(op, op.getValueAttr()));
  });
  define<CallIndirectOp>(registry, [](CallIndirectOp op, Machine &machine) {
    runIndirectCall(op, machine, op.getArgOperands());
  });
}

} // namespace mlir::ext::detail
