//===- Func.cpp - What the func ops do ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext::detail {
using namespace func;

/// A function without a body may write the buffers that it is given. To write
/// one element is enough to expose a load or a store that crosses the call.
static void scribble(Machine &machine, Value memref, uint64_t stream) {
  if (!machine.get(memref).array)
    return;
  Array buffer = getScalars(machine, memref);
  if (countElements(buffer.sizes) == 0 ||
      buffer.storage->owner == Storage::Owner::Constant)
    return;
  Filler filler = makeForeignFiller(machine, memref.getType(), stream);
  machine.store(buffer, Indices(buffer.sizes.size(), 0), filler.at(0));
}

/// What it returns depends only on its name and on how often it was called, so
/// arguments that were rightly refined change nothing.
static void callOutside(Machine &machine, Operation *call, StringRef name,
                        ValueRange arguments) {
  machine.recordEffect("call @" + name, arguments);
  Hasher stream;
  stream.add(llvm::xxh3_64bits(name)).add(machine.state.numCalls[name]++);
  for (Value result : call->getResults())
    machine.set(result, makeForeignValue(machine, result.getType(),
                                         stream.add(uint64_t{1}).get()));
  for (Value argument : arguments)
    if (isa<BaseMemRefType>(argument.getType()))
      scribble(machine, argument, stream.add(uint64_t{1}).get());
}

static void call(Machine &machine, Operation *op, Operation *callee,
                 ValueRange arguments) {
  if (!callee)
    return machine.giveUp("a call to a symbol that is not in the input");
  if (callee->getRegion(0).empty())
    return callOutside(machine, op, SymbolTable::getSymbolName(callee),
                       arguments);
  machine.set(op->getResults(),
              callFunction(machine, callee, machine.get(arguments)));
}

void defineFunc(DialectRegistry &registry) {
  define<CallOp>(registry, [](CallOp op, Machine &machine) {
    call(machine, op, machine.state.program.findSymbol(op, op.getCalleeAttr()),
         op.getOperands());
  });
  define<ConstantOp>(registry, [](ConstantOp op, Machine &machine) {
    uint64_t token = llvm::xxh3_64bits(op.getValue());
    machine.state.functionValues[token] =
        machine.state.program.findSymbol(op, op.getValueAttr());
    machine.setInteger(op, static_cast<int64_t>(token));
  });
  define<CallIndirectOp>(registry, [](CallIndirectOp op, Machine &machine) {
    int64_t token = machine.getInteger(op.getCallee());
    auto known = machine.state.functionValues.find(token);
    if (known == machine.state.functionValues.end())
      return callOutside(machine, op, std::to_string(token),
                         op.getArgOperands());
    call(machine, op, known->second, op.getArgOperands());
  });
}

} // namespace mlir::ext::detail
