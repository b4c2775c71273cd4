//===- Execution.cpp - Runs a function ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Execution.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir_ext/Validate/Interpreter/Calls.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Pointers.h"

#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace mlir::ext::detail {

unsigned findIndexWidth(Operation *function) {
  return DataLayout::closest(function).getTypeSizeInBits(
      IndexType::get(function->getContext()));
}

/// Only arguments have the same addresses in each version.
static bool isFreshAddress(Machine &machine, const Scalar &scalar) {
  return isAddress(machine, scalar) &&
         scalar.bits.ugt(RunState::of(machine).lastArgumentAddress);
}

static void checkForAddresses(Machine &machine, const Observation &memory) {
  const Storage &storage = *memory.datum.array->storage;
  const auto &addresses = RunState::of(machine).addresses;
  if (addresses.empty() ||
      addresses.rbegin()->first <= RunState::of(machine).lastArgumentAddress)
    return;
  if (!storage.allWritten([&](int64_t position) {
        int64_t offset = position * storage.cellBytes;
        return offset % 8 != 0 || offset + 8 > storage.getNumBytes() ||
               !isFreshAddress(machine, storage.readBytes(offset, 64));
      }))
    machine.giveUp("an address that is left in " + memory.label);
}

/// The bytes from `pointer` to the end of its allocation.
static Array readPointee(Machine &machine, const Scalar &pointer, Type byte) {
  Array start = viewMemory(machine, pointer, byte);
  const Storage &storage = *start.storage;
  int64_t first = getByteOffset(start, start.base);
  return machine.generate(
      storage.isFreed ? 0 : storage.getNumBytes() - first,
      [&](ArrayRef<int64_t> index) {
        int64_t offset = first + index[0];
        int64_t word = offset / 8 * 8;
        if (word + 8 <= storage.getNumBytes() &&
            isFreshAddress(machine, storage.readBytes(word, 64)))
          machine.giveUp("a pointer to a pointer that leaves the function");
        return storage.readBytes(offset, 8);
      });
}

static void addObservations(Machine &machine, const std::string &label,
                            Type type, const Datum &value,
                            std::vector<Observation> &all) {
  if (isAggregate(type)) {
    for (int64_t i = 0;
         i != getNumFields(type) && machine.spend(Storage::kPageSize); ++i)
      addObservations(machine, label + "." + std::to_string(i),
                      getFieldType(type, i), getField(value, i), all);
    return;
  }
  Observation &seen = all.emplace_back(
      Observation{label, type, takeSnapshot(machine, value, type)});
  if (!isFreshAddress(machine, value.scalar))
    return;
  seen.datum.scalar.state = Scalar::State::Arbitrary;
  if (!isa<LLVM::LLVMPointerType>(type))
    return;
  Type byte = IntegerType::get(type.getContext(), 8);
  seen.type = MemRefType::get(ShapedType::kDynamic, byte);
  seen.datum = readPointee(machine, value.scalar, byte);
}

std::vector<Observation> observe(Machine &machine, StringRef role,
                                 TypeRange types, ArrayRef<Datum> values) {
  std::vector<Observation> all;
  for (auto [index, type, value] :
       llvm::zip(llvm::seq(types.size()), types, values))
    addObservations(machine, role.str() + " " + std::to_string(index), type,
                    value, all);
  return all;
}

static void findOwners(RunState &state, ArrayRef<Datum> results) {
  Ownership &ownership = state.outcome.ownership;
  ownership.numLeaks = ownership.numUnfreed;
  for (auto [index, result] : llvm::enumerate(results)) {
    const Storage *storage =
        result.array ? result.array->storage.get() : nullptr;
    auto isSame = [&](const Datum &other) {
      return other.array && other.array->storage.get() == storage;
    };
    bool isRepeated = llvm::any_of(results.take_front(index), isSame);
    ownership.numLeaks -=
        storage && storage->needsFreeing && !storage->isFreed && !isRepeated;
    int64_t &owner = ownership.results.emplace_back(Ownership::Fresh);
    if (!storage || !storage->isBuffer ||
        countElements(result.array->sizes) == 0)
      owner = Ownership::NoBuffer;
    else if (storage->argument >= 0)
      owner = storage->argument;
    else if (isRepeated)
      owner = Ownership::OtherResult;
    else if (llvm::any_of(state.globals, [&](const auto &global) {
               return isSame(global.second.datum);
             }))
      owner = Ownership::Global;
  }
}

void observeCall(Machine &machine, FunctionType type, Callee callee) {
  RunState &state = RunState::of(machine);
  Outcome &outcome = state.outcome;
  Data arguments = makeArguments(machine, type.getInputs());
  Data passed = arguments;
  for (auto [value, itsType] : llvm::zip(passed, type.getInputs())) {
    if (!isa<BaseMemRefType>(getInputType(itsType)) || !machine.isRunning())
      continue;
    uint64_t address = getAddress(machine, *value.array);
    const Storage &storage = *value.array->storage;
    state.lastArgumentAddress = std::max(
        state.lastArgumentAddress, storage.address + storage.getNumBytes());
    if (!isa<BaseMemRefType>(itsType))
      value = Scalar(APInt(64, address));
  }

  Data expected(type.getNumResults());
  for (auto [value, seen] : llvm::zip(expected, state.options.expectedResults))
    value = seen.datum;
  Data results =
      callThrough(machine, state.options.bindings, passed, expected, callee);

  // A failed assertion leaves memory behind too, and looking at it is free.
  Outcome::Ending ending = outcome.ending;
  if (!outcome.isDefined())
    return;
  outcome.ending = Outcome::Ending::Returned;
  state.options.maxSteps =
      outcome.numSteps + std::max(state.options.maxSteps, kMaxWrittenScalars);
  int64_t numSteps = outcome.numSteps;
  outcome.results = observe(machine, "result", type.getResults(), results);
  findOwners(state, results);
  for (auto [index, value] : llvm::enumerate(arguments))
    if (Type made = getInputType(type.getInput(index));
        isa<BaseMemRefType>(made))
      outcome.memory.push_back({"argument " + std::to_string(index), made,
                                takeSnapshot(machine, value, made)});
  llvm::append_range(outcome.memory, observeGlobals(machine));
  for (const Observation &memory : outcome.memory)
    checkForAddresses(machine, memory);
  outcome.numSteps = numSteps;
  if (machine.isRunning())
    outcome.ending = ending;
}

Outcome execute(Program &program, Operation *function, const Input &input,
                const RunOptions &options) {
  RunState state(program, input, options, findIndexWidth(function));
  Machine machine(state);
  state.current = function;
  observeCall(machine,
              options.bindings.empty() ? getSignature(function)
                                       : options.bindings.front().from,
              [&](ArrayRef<Datum> arguments) {
                return machine.call(function, arguments);
              });
  return std::move(state.outcome);
}

std::vector<Observation> observeArguments(Program &program, Operation *function,
                                          const Input &input) {
  RunState state(program, input, {kMaxArraySize}, findIndexWidth(function));
  Machine machine(state);
  state.current = function;
  ArrayRef<Type> types = getSignature(function).getInputs();
  std::vector<Observation> all;
  for (auto [index, value] : llvm::enumerate(makeArguments(machine, types)))
    all.push_back(
        {"%arg" + std::to_string(index), getInputType(types[index]), value});
  return all;
}

} // namespace mlir::ext::detail
