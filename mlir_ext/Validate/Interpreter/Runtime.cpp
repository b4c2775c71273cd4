//===- Runtime.cpp - The functions that lowered code calls ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir_ext/Validate/Interpreter/Calls.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"
#include "mlir_ext/Validate/Pointers.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::ext::detail {

static std::string readString(Machine &machine, Scalar pointer, Type byte) {
  std::string text;
  for (; machine.spend(1); pointer = addOffset(pointer, 1)) {
    int64_t next = machine.decide(loadValue(machine, pointer, byte).scalar);
    if (next == 0)
      break;
    text += static_cast<char>(next);
  }
  return text;
}

/// Copies between two unranked descriptors, whose elements have `size` bytes.
static void copyMemRef(Machine &machine, Builder builder, int64_t size,
                       const Scalar &from, const Scalar &to) {
  if (!llvm::isPowerOf2_64(size) || size > 1 << 10)
    return machine.giveUp("a copy of elements of this size");
  Type unranked = LLVM::LLVMStructType::getLiteral(
      builder.getContext(),
      {builder.getI64Type(), LLVM::LLVMPointerType::get(builder.getContext())});
  Type type = UnrankedMemRefType::get(builder.getIntegerType(8 * size), {});
  auto view = [&](const Scalar &pointer) {
    return convert(machine, loadValue(machine, pointer, unranked), unranked,
                   type);
  };
  Data source = view(from);
  Data target = view(to);
  if (machine.isRunning() && machine.require(source[0].array && target[0].array,
                                             "it copies a poison memref"))
    copy(machine, *source[0].array, *target[0].array);
}

static void freeBytes(Machine &machine, const Scalar &pointer, Type byte) {
  if (machine.decide(pointer) == 0)
    return;
  Array buffer = viewMemory(machine, pointer, byte);
  if (machine.require(buffer.base == 0,
                      "it frees a pointer into the middle of a buffer"))
    release(machine, buffer);
}

/// Such as "ip>" for a function of an integer and a pointer without a result.
static std::string abbreviate(FunctionType type) {
  auto letter = [](Type one) {
    return isa<LLVM::LLVMPointerType>(one) ? 'p'
           : one.isIntOrIndex()            ? 'i'
           : isa<FloatType>(one)           ? 'f'
                                           : '?';
  };
  std::string text;
  llvm::transform(type.getInputs(), std::back_inserter(text), letter);
  text += '>';
  llvm::transform(type.getResults(), std::back_inserter(text), letter);
  return text;
}

static bool callPrinter(Machine &machine, StringRef call, FunctionType type,
                        ArrayRef<Datum> arguments) {
  Builder builder(type.getContext());
  StringRef text = llvm::StringSwitch<StringRef>(call)
                       .Case("printOpen >", "( ")
                       .Case("printClose >", " )")
                       .Case("printComma >", ", ")
                       .Case("printNewline >", "\n")
                       .Default("");
  Type number = llvm::StringSwitch<Type>(call)
                    .Case("printI64 i>", builder.getI64Type())
                    .Case("printU64 i>", builder.getIntegerType(64, false))
                    .Case("printF16 i>", builder.getF16Type())
                    .Case("printBF16 i>", builder.getBF16Type())
                    .Case("printF32 f>", builder.getF32Type())
                    .Case("printF64 f>", builder.getF64Type())
                    .Default(nullptr);
  if (!text.empty())
    machine.print(text);
  else if (number &&
           machine.getWidth(number) == machine.getWidth(type.getInput(0)))
    machine.print(arguments[0].scalar, number);
  else if (call == "printString p>")
    machine.print(
        readString(machine, arguments[0].scalar, builder.getI8Type()));
  else
    return false;
  return true;
}

std::optional<Data> callRuntime(Machine &machine, StringRef name,
                                FunctionType type, ArrayRef<Datum> arguments) {
  name.consume_front("_mlir_memref_to_llvm_");
  if (!name.starts_with("print") &&
      !llvm::is_contained({"abort", "aligned_alloc", "alloc", "free", "malloc",
                           "memrefCopy", "puts"},
                          name))
    return std::nullopt;
  std::string call = (name + " " + abbreviate(type)).str();
  Builder builder(type.getContext());
  auto getNumber = [&](size_t i) {
    return machine.decide(arguments[i].scalar);
  };
  auto allocate = [&](int64_t size, int64_t alignment) {
    machine.require(llvm::isPowerOf2_64(alignment),
                    "an alignment is no power of 2");
    return Data{Scalar(APInt(
        64, allocateBytes(machine, size, alignment, /*isOnStack=*/false)))};
  };
  if (call == "malloc i>p" || call == "alloc i>p")
    return allocate(getNumber(0), 1);
  if (call == "aligned_alloc ii>p")
    return allocate(getNumber(1), getNumber(0));

  // A failed assertion is lowered to these two.
  std::vector<Effect> &effects = RunState::of(machine).outcome.effects;
  constexpr StringLiteral line = "puts ";
  if (call == "puts p>") {
    machine.recordEffect(
        line + readString(machine, arguments[0].scalar, builder.getI8Type()),
        {});
  } else if (call == "abort >") {
    std::string message;
    if (!effects.empty() && StringRef(effects.back().name).starts_with(line)) {
      message = effects.back().name.substr(line.size());
      effects.pop_back();
    }
    machine.abort(message);
  } else if (call == "free p>") {
    freeBytes(machine, arguments[0].scalar, builder.getI8Type());
  } else if (call == "memrefCopy ipp>") {
    copyMemRef(machine, builder, getNumber(0), arguments[1].scalar,
               arguments[2].scalar);
  } else if (!callPrinter(machine, call, type, arguments)) {
    return std::nullopt;
  }
  return Data();
}

} // namespace mlir::ext::detail
