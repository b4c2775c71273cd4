//===- Execution.cpp - Runs a function ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Execution.h"

#include "mlir_ext/Validate/Interpreter/Memory.h"

#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::ext::detail {

unsigned findIndexWidth(Operation *function) {
  return DataLayout::closest(function).getTypeSizeInBits(
      IndexType::get(function->getContext()));
}

static ArrayRef<Type> getArgumentTypes(Operation *function) {
  return cast<FunctionOpInterface>(function).getArgumentTypes();
}

static std::vector<Observation> observe(StringRef role, TypeRange types,
                                        ArrayRef<Datum> data) {
  std::vector<Observation> all;
  for (auto [index, type, datum] :
       llvm::zip(llvm::seq(types.size()), types, data))
    all.push_back({(role + " " + Twine(index)).str(), type, datum});
  return all;
}

Outcome execute(Program &program, Operation *function, const Input &input,
                const RunOptions &options) {
  RunState state(program, input, options, findIndexWidth(function));
  Machine machine(state);
  state.current = function;
  Data arguments = makeArguments(machine, getArgumentTypes(function));
  Data results = machine.call(function, arguments);

  Outcome &outcome = state.outcome;
  outcome.results = observe(
      "result", cast<FunctionOpInterface>(function).getResultTypes(), results);
  outcome.memory = observe("argument", getArgumentTypes(function), arguments);
  llvm::erase_if(outcome.memory, [](const Observation &argument) {
    return !isa<BaseMemRefType>(argument.type);
  });
  for (auto &[global, datum] : state.globals)
    if (datum.array->storage->getNumPages() != 0)
      outcome.memory.push_back({"@" + SymbolTable::getSymbolName(global).str(),
                                getGlobalType(global), datum});
  return std::move(outcome);
}

std::vector<Observation> observeArguments(Program &program, Operation *function,
                                          const Input &input) {
  RunState state(program, input, {}, findIndexWidth(function));
  Machine machine(state);
  ArrayRef<Type> types = getArgumentTypes(function);
  return observe("argument", types, makeArguments(machine, types));
}

} // namespace mlir::ext::detail
