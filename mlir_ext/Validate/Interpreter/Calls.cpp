//===- Calls.cpp - Calls, inside the program and out of it ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Calls.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Pointers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext {

using namespace detail;

Operation *Machine::findSymbol(Operation *user, SymbolRefAttr symbol) {
  return state.program.findSymbol(user, symbol);
}

ArrayRef<Operation *> Machine::getOriginalSymbols() const {
  return state.options.outside ? ArrayRef(state.options.outside->symbols)
                               : ArrayRef<Operation *>();
}

Data Machine::call(Operation *function, ArrayRef<Datum> arguments) {
  if (Type type = state.program.findUnsupportedType(function)) {
    giveUp(llvm::formatv("values of type {0}", type));
    return {};
  }
  ValueTable otherFrame;
  otherFrame.swap(state.values);
  // A kernel's workgroup and private buffers follow its arguments.
  Region &body = function->getRegion(0);
  Data all(arguments.take_front(body.getNumArguments()));
  for (Value extra : body.getArguments().drop_front(all.size()))
    if (auto type = dyn_cast<MemRefType>(extra.getType()))
      all.push_back(makeBuffer(*this, type, type.getShape(), {},
                               {nullptr, 0, makeUnspecified(*this, type)}));
  if (cast<FunctionOpInterface>(function).getArgAttrsAttr())
    if (const OpSemantics *check = state.program.findSemantics(
            OperationName(kArgumentRanges, function->getContext()))) {
      set(body.getArguments(), all);
      (*check)(function, *this);
      all = get(body.getArguments());
    }
  Data results = run(body, all);
  otherFrame.swap(state.values);
  return results;
}

/// A function without a body may write the buffers that it is given. To write
/// the first elements is enough to expose most accesses that cross the call.
static void scribble(Machine &machine, const Datum &memref, Type type,
                     uint64_t stream) {
  constexpr int64_t mostElements = 32;
  if (!memref.array || memref.array->storage->owner == Storage::Owner::Constant)
    return;
  Array buffer = exposeLanes(*memref.array, getElementTypeOrSelf(type));
  Initializer initializer = makeForeignInitializer(machine, type, stream);
  for (int64_t i = std::min(countElements(buffer.sizes), mostElements);
       i-- > 0;)
    machine.store(buffer, delinearize(i, buffer.sizes), initializer.at(i));
}

/// What it returns depends only on its name and on how often it was called, so
/// arguments that were rightly refined change nothing.
static Data callUnknown(Machine &machine, StringRef name, FunctionType type,
                        ArrayRef<Datum> arguments) {
  RunState &state = RunState::of(machine);
  if (!machine.isRunning())
    return {};
  state.outcome.effects.push_back(
      {name.str(), observe(machine, "operand", type.getInputs(), arguments),
       observeGlobals(machine), state.effectGroup});
  scrambleGlobals(machine);

  Hasher stream;
  stream.add(llvm::xxh3_64bits(name)).add(state.numCalls[name]++);
  Data results;
  for (Type result : type.getResults())
    results.push_back(
        makeForeignValue(machine, result, stream.add(uint64_t{1}).get()));
  // How a callee shares memory among threads is its own affair. In native code
  // a buffer may be a constant, which we cannot tell.
  llvm::SaveAndRestore unwatched(state.isInCallee, true);
  for (auto [argument, itsType] : llvm::zip(arguments, type.getInputs()))
    if (isa<BaseMemRefType>(itsType) && !state.nativeMemory)
      scribble(machine, argument, itsType, stream.add(uint64_t{1}).get());
  return results;
}

Data detail::callExternal(Machine &machine, StringRef name, FunctionType type,
                          ArrayRef<Datum> arguments) {
  if (std::optional<Data> results = callRuntime(machine, name, type, arguments))
    return *results;
  const Outside *outside = RunState::of(machine).options.outside;
  // A function that has come as a value is named by its bits.
  bool isValue =
      name.starts_with("-") || (!name.empty() && llvm::isDigit(name.front()));
  FunctionType known =
      outside && !isValue ? outside->boundary.declarations.lookup(name) : type;
  if (!known) {
    machine.giveUp("the new call of @" + name + ", which has no body");
    return {};
  }
  // One with a variable number of arguments declares only the first.
  TypeRange inputs = type.getInputs();
  if (inputs.take_front(known.getNumInputs()) == TypeRange(known.getInputs()) &&
      type.getResults() == known.getResults())
    return callUnknown(machine, ("call @" + name).str(), type, arguments);
  Data results =
      callUnknown(machine, ("call @" + name).str(), known,
                  convert(machine, arguments, inputs, known.getInputs()));
  return convert(machine, results, known.getResults(), type.getResults());
}

static FunctionType getType(Machine &machine, ValueRange arguments,
                            ValueRange results) {
  return FunctionType::get(RunState::of(machine).current->getContext(),
                           arguments.getTypes(), results.getTypes());
}

void Machine::callExternal(StringRef name, ValueRange arguments,
                           ValueRange results) {
  set(results,
      detail::callExternal(*this, name, getType(*this, arguments, results),
                           get(arguments)));
}

bool detail::actsAsCall(Operation *unregistered) {
  return unregistered->getNumRegions() == 0 &&
         unregistered != &unregistered->getBlock()->back();
}

void detail::runUnregistered(Operation *op, Machine &machine) {
  StringRef name = op->getName().getStringRef();
  const Outside *outside = RunState::of(machine).options.outside;
  if (!actsAsCall(op) ||
      (outside && !outside->boundary.unregisteredOps.contains(name)))
    return machine.giveUp(name);
  std::string text = name.str();
  for (Attribute attributes :
       {op->getPropertiesAsAttribute(), Attribute(op->getRawDictionaryAttrs())})
    if (attributes && attributes != DictionaryAttr::get(op->getContext()))
      text += llvm::formatv(" {0}", attributes);
  machine.set(op->getResults(),
              callUnknown(machine, text,
                          getType(machine, op->getOperands(), op->getResults()),
                          machine.get(op->getOperands())));
}

} // namespace mlir::ext
