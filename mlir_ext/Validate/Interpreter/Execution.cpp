//===- Execution.cpp - Runs a function ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Execution.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Interpreter/Arrays.h"

#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext::detail {

unsigned findIndexWidth(Operation *function) {
  return DataLayout::closest(function).getTypeSizeInBits(
      IndexType::get(function->getContext()));
}

static ArrayRef<Type> getArgumentTypes(Operation *function) {
  return cast<FunctionOpInterface>(function).getArgumentTypes();
}

Data callFunction(Machine &machine, Operation *callee,
                  ArrayRef<Datum> arguments) {
  ValueTable otherFrame;
  otherFrame.swap(machine.state.values);
  // A kernel's workgroup and private buffers follow its arguments.
  Region &body = callee->getRegion(0);
  Data all(arguments);
  for (Value extra : body.getArguments().drop_front(arguments.size())) {
    auto type = cast<MemRefType>(extra.getType());
    all.push_back(makeBuffer(machine, type, type.getShape(), {}, {}));
  }
  if (cast<FunctionOpInterface>(callee).getArgAttrsAttr())
    if (const OpSemantics *check = machine.state.program.findSemantics(
            OperationName(kArgumentRanges, callee->getContext()))) {
      machine.set(body.getArguments(), all);
      (*check)(callee, machine);
    }
  Data results = machine.run(body, all);
  otherFrame.swap(machine.state.values);
  return results;
}

static MemRefType getGlobalType(Operation *global) {
  auto type = findAttr<TypeAttr>(global, "type");
  return type ? dyn_cast<MemRefType>(type.getValue()) : nullptr;
}

Datum getGlobal(Machine &machine, Operation *global) {
  Datum &datum = machine.state.globals[global];
  if (datum.array)
    return datum;
  MemRefType type = getGlobalType(global);
  bool isConstant = static_cast<bool>(findAttr(global, "constant"));
  Filler filler = makeForeignFiller(
      machine, type, llvm::xxh3_64bits(SymbolTable::getSymbolName(global)));
  // Any other global may have been written before the function is called.
  auto initial = findAttr<ElementsAttr>(global, "initial_value");
  if (initial &&
      (isConstant || machine.state.input.contents == Contents::Small))
    if (Datum value = makeConstant(machine, initial, type); value.array)
      filler = value.array->storage->filler;
  if (initial && !type.getLayout().isIdentity())
    machine.giveUp("a global with a layout and a value");
  Array buffer = makeBuffer(machine, type, type.getShape(), {}, filler);
  buffer.storage->owner =
      isConstant ? Storage::Owner::Constant : Storage::Owner::Stack;
  return datum = buffer;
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
  Data results = callFunction(machine, function, arguments);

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
