//===- LLVM.cpp - Control flow, constants and aggregates of llvm ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir_ext/Validate/Pointers.h"
#include "mlir_ext/Validate/Semantics/Define.h"

namespace mlir::ext::detail {

/// An argument outside its range is poison. A range leaves out its upper end,
/// and may go round the type.
static void checkRanges(Operation *op, Machine &machine) {
  auto function = cast<FunctionOpInterface>(op);
  for (unsigned position : llvm::seq(function.getNumArguments())) {
    auto range = function.getArgAttrOfType<LLVM::ConstantRangeAttr>(
        position, kArgumentRanges);
    Value argument = function.getArgument(position);
    if (!range || !argument.getType().isIntOrIndex())
      continue;
    Scalar value = machine.get(argument).scalar;
    APInt lower = range.getLower();
    APInt upper = range.getUpper();
    if (value.isPoison() || lower == upper || lower.getBitWidth() > 64 ||
        value.bits.getBitWidth() != lower.getBitWidth())
      continue;
    noteOperands(machine, value, lower, nullptr, "slt", 2 * position);
    noteOperands(machine, value, upper, nullptr, "slt", 2 * position + 1);
    if ((value.bits - lower).ult(upper - lower))
      continue;
    machine.set(argument, Datum());
    // An input of the function that is checked shows more if it is inside.
    ArrayRef<Operation *> originals = machine.getOriginalSymbols();
    if (!originals.empty() && originals.front() == op)
      machine.requireEqual(
          value.bits.getSExtValue(),
          (value.bits.slt(lower) ? lower : upper - 1).getSExtValue(),
          "an argument is outside its range");
  }
}

/// A value of any type, all of whose scalars are what `make` gives.
static Datum makeUniform(Machine &machine, Type type,
                         function_ref<Scalar(Type)> make) {
  if (isAggregate(type))
    return makeAggregate(machine, type, [&](int64_t, Type field) {
      return makeUniform(machine, field, make);
    });
  auto vector = dyn_cast<VectorType>(type);
  return vector ? machine.allocate(machine.getSizes(vector), make(type))
                : Datum(make(type));
}

/// Takes the scalars of `type` from the front of `scalars`.
static Datum arrange(Machine &machine, Type type, ArrayRef<Scalar> &scalars) {
  if (isAggregate(type))
    return makeAggregate(machine, type, [&](int64_t, Type field) {
      return arrange(machine, field, scalars);
    });
  auto take = [&](ArrayRef<int64_t>) {
    return scalars.empty() ? Scalar() : scalars.consume_front();
  };
  auto vector = dyn_cast<VectorType>(type);
  return vector ? machine.generate(machine.getSizes(vector), take)
                : Datum(take({}));
}

static Datum readConstant(Machine &machine, Attribute value, Type type) {
  auto list = dyn_cast<ArrayAttr>(value);
  if (list && isAggregate(type))
    return makeAggregate(machine, type, [&](int64_t index, Type field) {
      return readConstant(machine, list[index], field);
    });
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements)
    return makeConstant(machine, value, type);
  Type leaf = type;
  while (isa<LLVM::LLVMArrayType>(leaf))
    leaf = getFieldType(leaf, 0);
  Datum flat = makeConstant(machine, value, leaf);
  if (!flat.array || elements.getType() == type)
    return flat;
  SmallVector<Scalar> scalars = readAll(machine, *flat.array);
  ArrayRef<Scalar> rest = scalars;
  return arrange(machine, type, rest);
}

static Datum insertValue(const Datum &aggregate, Type type,
                         ArrayRef<int64_t> position, const Datum &value) {
  if (position.empty())
    return value;
  auto fields = aggregate.fields
                    ? std::make_shared<std::vector<Datum>>(*aggregate.fields)
                    : std::make_shared<std::vector<Datum>>(getNumFields(type));
  Datum &field = (*fields)[position.front()];
  field = insertValue(field, getFieldType(type, position.front()),
                      position.drop_front(), value);
  Datum result;
  result.fields = std::move(fields);
  return result;
}

static void defineValues(DialectRegistry &registry) {
  define<LLVM::ConstantOp>(registry, [](LLVM::ConstantOp op, Machine &machine) {
    machine.set(op, readConstant(machine, op.getValue(), op.getType()));
  });
  define<LLVM::PoisonOp>(registry, [](LLVM::PoisonOp op, Machine &machine) {
    machine.set(op, Datum());
  });
  define<LLVM::UndefOp>(registry, [](LLVM::UndefOp op, Machine &machine) {
    machine.set(op, makeUniform(machine, op.getType(), [&](Type type) {
                  return makeUnspecified(machine, type);
                }));
  });
  define<LLVM::ZeroOp>(registry, [](LLVM::ZeroOp op, Machine &machine) {
    machine.set(op, makeUniform(machine, op.getType(), [&](Type type) {
                  return makeInteger(0, machine.getWidth(type));
                }));
  });
  define<LLVM::InsertValueOp>(registry, [](auto op, Machine &machine) {
    // An array of any size may be copied in one op.
    constexpr int64_t fieldsPerStep = 8;
    if (machine.spend(getNumFields(op.getType()) / fieldsPerStep))
      machine.set(op,
                  insertValue(machine.get(op.getContainer()), op.getType(),
                              op.getPosition(), machine.get(op.getValue())));
  });
  define<LLVM::ExtractValueOp>(registry, [](auto op, Machine &machine) {
    Datum value = machine.get(op.getContainer());
    for (int64_t index : op.getPosition())
      value = getField(value, index);
    machine.set(op, std::move(value));
  });
}

static void defineBranches(DialectRegistry &registry) {
  define<LLVM::BrOp>(registry, [](LLVM::BrOp op, Machine &machine) {
    machine.branch(op.getDest(), op->getOperands());
  });
  define<LLVM::CondBrOp>(registry, [](LLVM::CondBrOp op, Machine &machine) {
    if (machine.getInteger(op.getCondition()))
      return machine.branch(op.getTrueDest(), op.getTrueDestOperands());
    machine.branch(op.getFalseDest(), op.getFalseDestOperands());
  });
  define<LLVM::SwitchOp>(registry, [](LLVM::SwitchOp op, Machine &machine) {
    runSwitch(op, machine, op.getValue());
  });
  define<LLVM::UnreachableOp>(registry, [](Operation *, Machine &machine) {
    machine.require(false, "it reaches llvm.unreachable");
  });
  define<LLVM::CallOp>(registry, [](LLVM::CallOp op, Machine &machine) {
    if (!op.getCalleeAttr())
      return runIndirectCall(op, machine, op.getArgOperands());
    runCall(op, machine, machine.findSymbol(op, op.getCalleeAttr()),
            op.getArgOperands());
  });
  define<LLVM::Trap>(
      registry, [](Operation *, Machine &machine) { machine.abort("trap"); });
}

static void runAssume(LLVM::AssumeOp op, Machine &machine) {
  machine.require(machine.getInteger(op.getCond()) != 0,
                  "an assumption is false");
  for (auto [index, operands] : llvm::enumerate(op.getOpBundleOperands()))
    if (cast<StringAttr>((*op.getOpBundleTags())[index]) == "align" &&
        operands.size() == 2)
      requireAlignment(machine,
                       viewMemory(machine, machine.get(operands[0]).scalar,
                                  IntegerType::get(op.getContext(), 8)),
                       {}, machine.getInteger(operands[1]));
}

void defineLLVM(DialectRegistry &registry) {
  addDefaultSemantics(registry, kArgumentRanges, checkRanges);
  defineValues(registry);
  defineBranches(registry);
  define<LLVM::AssumeOp>(registry, runAssume);
  define(registry,
         {"llvm.fence", "llvm.intr.dbg.declare", "llvm.intr.dbg.label",
          "llvm.intr.dbg.value", "llvm.intr.experimental.noalias.scope.decl",
          "llvm.intr.lifetime.end", "llvm.intr.lifetime.start",
          "llvm.intr.prefetch"},
         doNothing);
  define(registry, {"llvm.addrspacecast", "llvm.intr.expect"}, forwardOperands);
}

} // namespace mlir::ext::detail
