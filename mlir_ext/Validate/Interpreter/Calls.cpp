//===- Calls.cpp - Functions and globals ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext {
using namespace detail;

Operation *Machine::findSymbol(Operation *user, SymbolRefAttr symbol) {
  return state.program.findSymbol(user, symbol);
}

Data Machine::call(Operation *function, ArrayRef<Datum> arguments) {
  ValueTable otherFrame;
  otherFrame.swap(state.values);
  // A kernel's workgroup and private buffers follow its arguments.
  Region &body = function->getRegion(0);
  Data all(arguments);
  for (Value extra : body.getArguments().drop_front(arguments.size())) {
    auto type = cast<MemRefType>(extra.getType());
    all.push_back(makeBuffer(*this, type, type.getShape(), {}, {}));
  }
  if (cast<FunctionOpInterface>(function).getArgAttrsAttr())
    if (const OpSemantics *check = state.program.findSemantics(
            OperationName(kArgumentRanges, function->getContext()))) {
      set(body.getArguments(), all);
      (*check)(function, *this);
    }
  Data results = run(body, all);
  otherFrame.swap(state.values);
  return results;
}

/// A function without a body may write the buffers that it is given. To write
/// one element is enough to expose a load or a store that crosses the call.
static void scribble(Machine &machine, Value memref, uint64_t stream) {
  if (!machine.get(memref).array)
    return;
  Array buffer = getScalars(machine, memref);
  if (countElements(buffer.sizes) == 0 ||
      buffer.storage->owner == Storage::Owner::Constant)
    return;
  Initializer initializer =
      makeForeignInitializer(machine, memref.getType(), stream);
  machine.store(buffer, Indices(buffer.sizes.size(), 0), initializer.at(0));
}

/// What it returns depends only on its name and on how often it was called, so
/// arguments that were rightly refined change nothing.
void Machine::callExternal(StringRef name, ValueRange arguments,
                           ValueRange results) {
  recordEffect("call @" + name, arguments);
  Hasher stream;
  stream.add(llvm::xxh3_64bits(name)).add(state.numCalls[name]++);
  for (Value result : results)
    set(result, makeForeignValue(*this, result.getType(),
                                 stream.add(uint64_t{1}).get()));
  for (Value argument : arguments)
    if (isa<BaseMemRefType>(argument.getType()))
      scribble(*this, argument, stream.add(uint64_t{1}).get());
}

MemRefType detail::getGlobalType(Operation *global) {
  auto type = findAttr<TypeAttr>(global, "type");
  return type ? dyn_cast<MemRefType>(type.getValue()) : nullptr;
}

Datum Machine::getGlobal(Operation *global) {
  Datum &datum = state.globals[global];
  if (datum.array)
    return datum;
  MemRefType type = getGlobalType(global);
  bool isConstant = static_cast<bool>(findAttr(global, "constant"));
  Initializer initializer = makeForeignInitializer(
      *this, type, llvm::xxh3_64bits(SymbolTable::getSymbolName(global)));
  // Any other global may have been written before the function is called.
  auto initial = findAttr<ElementsAttr>(global, "initial_value");
  if (initial && (isConstant || state.input.contents == Contents::Small))
    if (Datum value = makeConstant(*this, initial, type); value.array)
      initializer = value.array->storage->initializer;
  if (initial && !type.getLayout().isIdentity())
    giveUp("a global with a layout and a value");
  Array buffer = makeBuffer(*this, type, type.getShape(), {}, initializer);
  buffer.storage->owner =
      isConstant ? Storage::Owner::Constant : Storage::Owner::Stack;
  return datum = buffer;
}

} // namespace mlir::ext
