//===- Globals.cpp - The buffers of globals -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Validate/Interpreter/Calls.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"
#include "mlir_ext/Validate/Pointers.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext {

using namespace detail;

/// With small contents a global has its initial value, and no callee writes it.
static bool keepsInitialValues(const RunState &state) {
  return state.input.contents == Contents::Small || state.nativeMemory;
}

/// What the caller, or the last callee, has left in a global.
static Initializer makeLeftovers(Machine &machine, const Observation &global) {
  RunState &state = RunState::of(machine);
  return makeForeignInitializer(
      machine, global.type,
      Hasher()
          .add(llvm::xxh3_64bits(global.label))
          .add(keepsInitialValues(state) ? 0 : state.numExternalCalls)
          .get());
}

/// The type that the original gave it, or else one that is laid out alike.
static MemRefType getBufferType(Machine &machine, LLVM::GlobalOp global) {
  if (const Outside *outside = RunState::of(machine).options.outside)
    if (MemRefType known = outside->boundary.globals.lookup(global.getName());
        known && known.getNumElements() *
                         getSizeInBytes(machine, known.getElementType()) ==
                     getSizeInBytes(machine, global.getType()))
      return known;
  Indices shape;
  Type element = global.getType();
  for (; isa<LLVM::LLVMArrayType>(element); element = getFieldType(element, 0))
    shape.push_back(getNumFields(element));
  if (element.isIntOrFloat())
    return MemRefType::get(shape, element);
  if (auto dense = dyn_cast_if_present<ElementsAttr>(global.getValueOrNull()))
    return MemRefType::get(dense.getShapedType().getShape(),
                           dense.getElementType());
  return MemRefType::get(getSizeInBytes(machine, global.getType()),
                         IntegerType::get(global.getContext(), 8));
}

/// Nothing for a value that is not given, or is computed in a region.
static std::optional<Initializer> readValue(Machine &machine, Attribute value,
                                            MemRefType type) {
  if (isa_and_present<StringAttr>(value) && machine.getWidth(type) != 8)
    machine.giveUp("a global whose type has changed");
  if (auto text = dyn_cast_if_present<StringAttr>(value))
    return Initializer{[text](int64_t position) -> Scalar {
                         return makeInteger(text.getValue()[position], 8);
                       },
                       reinterpret_cast<uintptr_t>(text.data())};
  if (!isa_and_present<ElementsAttr, IntegerAttr, FloatAttr>(value))
    return std::nullopt;
  if (!type.getLayout().isIdentity())
    machine.giveUp("a global with a layout and a value");
  Datum constant = makeConstant(machine, value, type);
  return constant.array ? constant.array->storage->initializer
                        : Initializer{nullptr, 0, constant.scalar};
}

Datum Machine::getGlobal(Operation *global) {
  if (auto *known = state.globals.find(global); known != state.globals.end())
    return known->second.datum;
  auto lowered = dyn_cast<LLVM::GlobalOp>(global);
  MemRefType type =
      lowered ? getBufferType(*this, lowered) : getGlobalType(global);
  Observation made{"@" + findSymbolName(global).str(), type, {}};
  bool isConstant = static_cast<bool>(findAttr(global, "constant"));
  // Any other global may have been written before the function is called.
  bool hasItsValue = isConstant || keepsInitialValues(state);
  state.outcome.usedInput |= !isConstant;
  std::optional<Initializer> initializer;
  if (hasItsValue)
    initializer = readValue(
        *this, findAttr(global, lowered ? "value" : "initial_value"), type);

  Array buffer =
      makeBuffer(*this, type, type.getShape(), {},
                 initializer ? *initializer : makeLeftovers(*this, made));
  if (auto alignment = findAttr<IntegerAttr>(global, "alignment"))
    raiseAlignment(buffer, alignment.getInt());
  made.datum = buffer;
  state.globals[global] = made;
  if (lowered && hasItsValue)
    for (const Datum &value : run(lowered.getInitializerRegion(), {}))
      // An uninitialized memref is lowered to a region that gives undef.
      if (!lowered.getInitializerBlock()
               ->back()
               .getOperand(0)
               .getDefiningOp<LLVM::UndefOp>())
        storeValue(*this, APInt(64, getAddress(*this, buffer)),
                   lowered.getType(), value);
  buffer.storage->owner =
      isConstant ? Storage::Owner::Constant : Storage::Owner::Stack;
  return made.datum;
}

static bool isWritable(const Observation &global) {
  return global.datum.array->storage->owner != Storage::Owner::Constant;
}

/// In native code, the key of its initializer is the hash of its first bytes.
static bool isWritten(const Storage &storage) {
  return storage.memory ? llvm::xxh3_64bits(StringRef(storage.memory,
                                                      storage.getNumBytes())) !=
                              storage.initializer.key
                        : storage.getNumPages() != 0;
}

std::vector<Observation> detail::observeGlobals(Machine &machine) {
  std::vector<Observation> written;
  for (const auto &[op, global] : RunState::of(machine).globals)
    if (isWritable(global) && isWritten(*global.datum.array->storage))
      written.push_back({global.label, global.type,
                         takeSnapshot(machine, global.datum, global.type)});
  return written;
}

void detail::scrambleGlobals(Machine &machine) {
  RunState &state = RunState::of(machine);
  ++state.numExternalCalls;
  for (const auto &[op, global] : state.globals) {
    if (!isWritable(global) || keepsInitialValues(state))
      continue;
    global.datum.array->storage->forgetWrites();
    global.datum.array->storage->initializer = makeLeftovers(machine, global);
  }
}

} // namespace mlir::ext
