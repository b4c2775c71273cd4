//===- LLVMMemory.cpp - Pointers and accesses of llvm ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir_ext/Validate/Pointers.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::ext::detail {

using Position = ArrayRef<int64_t>;

static void checkPointer(Operation *op, Machine &machine, const Scalar &pointer,
                         uint64_t alignment) {
  if (alignment > 1)
    requireAlignment(
        machine,
        viewMemory(machine, pointer, IntegerType::get(op->getContext(), 8)), {},
        alignment);
}

/// It does not check that the pointer stays inside, as any access will.
static void runElementPointer(LLVM::GEPOp op, Machine &machine) {
  machine.mapElements(op, [&](ArrayRef<Scalar> in) {
    Scalar pointer = in.consume_front();
    Type type;
    for (int32_t stated : op.getRawConstantIndices()) {
      int64_t index = stated;
      if (stated == LLVM::GEPOp::kDynamicIndex) {
        index = in.front().bits.sextOrTrunc(64).getSExtValue();
        pointer.state = std::max(pointer.state, in.consume_front().state);
      }
      if (type && !isAggregate(type)) {
        machine.giveUp("a pointer to a lane of a vector");
        break;
      }
      pointer.bits += type ? getFieldOffset(machine, type, index)
                           : static_cast<uint64_t>(index) *
                                 getSizeInBytes(machine, op.getElemType());
      type = type ? getFieldType(type, index) : op.getElemType();
      if (pointer.isPoison())
        break;
    }
    return pointer;
  });
}

static void runAlloca(LLVM::AllocaOp op, Machine &machine) {
  int64_t size = getSizeInBytes(machine, op.getElemType());
  uint64_t alignment = op.getAlignment().value_or(0);
  machine.setInteger(
      op,
      static_cast<int64_t>(allocateBytes(
          machine,
          narrow(machine, Wide{machine.getInteger(op.getArraySize())} * size),
          alignment != 0 ? alignment : llvm::MinAlign(size, 1 << 12),
          /*isOnStack=*/true)));
}

static void runAddressOf(LLVM::AddressOfOp op, Machine &machine) {
  Operation *symbol = machine.findSymbol(op, op.getGlobalNameAttr());
  if (isa_and_present<FunctionOpInterface>(symbol))
    return takeFunction(machine, op, symbol);
  if (!isa_and_present<LLVM::GlobalOp>(symbol))
    return machine.giveUp("the address of an alias");
  machine.setInteger(op, static_cast<int64_t>(getAddress(
                             machine, *machine.getGlobal(symbol).array)));
}

static void runAtomic(LLVM::AtomicRMWOp op, Machine &machine) {
  StringRef name = stringifyEnum(op.getBinOp());
  auto kind = llvm::StringSwitch<std::optional<Operator>>(name.ltrim('_'))
                  .Case("xchg", Operator::Assign)
                  .Case("add", Operator::Add)
                  .Case("fadd", Operator::Add)
                  .Case("sub", Operator::Sub)
                  .Case("fsub", Operator::Sub)
                  .Case("and", Operator::And)
                  .Case("or", Operator::Or)
                  .Case("xor", Operator::Xor)
                  .Case("min", Operator::MinS)
                  .Case("max", Operator::MaxS)
                  .Case("umin", Operator::MinU)
                  .Case("umax", Operator::MaxU)
                  .Case("fmin", Operator::MinNum)
                  .Case("fmax", Operator::MaxNum)
                  .Case("fminimum", Operator::Minimum)
                  .Case("fmaximum", Operator::Maximum)
                  .Default(std::nullopt);
  if (!kind || isa<VectorType>(op.getType()))
    return machine.giveUp("this llvm.atomicrmw " + name);
  Scalar pointer = machine.get(op.getPtr()).scalar;
  auto atomic = machine.setAtomic();
  auto reducing = machine.setReducing(machine.isInParallelLoop());
  Datum old = loadValue(machine, pointer, op.getType());
  storeValue(machine, pointer, op.getType(),
             combine(machine, *kind, op.getType(), old.scalar,
                     machine.get(op.getVal()).scalar));
  machine.set(op, old);
}

static void runCompareExchange(LLVM::AtomicCmpXchgOp op, Machine &machine) {
  Scalar pointer = machine.get(op.getPtr()).scalar;
  Type type = op.getVal().getType();
  auto atomic = machine.setAtomic();
  Scalar old = loadValue(machine, pointer, type).scalar;
  Scalar isEqual = compareIntegers("eq", old, machine.get(op.getCmp()).scalar);
  if (machine.decide(isEqual))
    storeValue(machine, pointer, type, machine.get(op.getVal()));
  machine.set(op, makeAggregate(machine, op.getType(), [&](int64_t i, Type) {
                return i == 0 ? old : isEqual;
              }));
}

static void runCopy(Operation *op, Machine &machine) {
  Scalar to = machine.get(op->getOperand(0)).scalar;
  Scalar from = machine.get(op->getOperand(1)).scalar;
  int64_t count = machine.getInteger(op->getOperand(2));
  copyBytes(machine, from, to, count);
  if (count != 0 && isa<LLVM::MemcpyOp>(op)) {
    Wide distance = Wide{machine.decide(to)} - machine.decide(from);
    machine.require(distance == 0 || distance >= count || -distance >= count,
                    "the two sides of a memcpy overlap");
  }
}

static void runSet(LLVM::MemsetOp op, Machine &machine) {
  Scalar start = machine.get(op.getDst()).scalar;
  Datum byte = machine.get(op.getVal());
  machine.forEachIndex(machine.getInteger(op.getLen()), [&](Position index) {
    storeValue(machine, addOffset(start, index[0]), op.getVal().getType(),
               byte);
  });
}

namespace {
/// Where the lanes of a masked access are.
enum class Lanes : uint8_t { InPlace, Packed, Scattered };
} // namespace

/// The operands are the pointers and the mask, after the value of a store, or
/// before the pass-through value of a load.
static void runMasked(Operation *op, Machine &machine, Lanes lanes) {
  bool isLoad = op->getNumResults() != 0;
  ValueRange operands = op->getOperands();
  Value vector = isLoad ? op->getResult(0) : operands.front();
  operands = operands.drop_front(isLoad ? 0 : 1);
  Type element = getElementTypeOrSelf(vector);
  int64_t size = getSizeInBytes(machine, element);
  if (8 * size != machine.getWidth(element) && lanes != Lanes::Scattered)
    return machine.giveUp("a masked access of packed lanes");
  const Array &mask = machine.getArray(operands[1]);
  Array values = !isLoad ? machine.getArray(vector)
                 : operands.size() > 2
                     ? clone(machine, machine.getArray(operands[2]))
                     : machine.allocate(mask.sizes);
  Scalar start = machine.get(operands[0]).scalar;
  int64_t numPacked = 0;
  machine.forEachIndex(mask.sizes, [&](Position lane) {
    if (!machine.decide(machine.load(mask, lane)))
      return;
    Scalar pointer =
        lanes == Lanes::Scattered
            ? machine.load(machine.getArray(operands[0]), lane)
            : addOffset(start, size * (lanes == Lanes::Packed ? numPacked++
                                                              : lane[0]));
    checkPointer(op, machine, lanes == Lanes::Scattered ? pointer : start,
                 getAlignment(op));
    if (isLoad)
      machine.store(values, lane, loadValue(machine, pointer, element).scalar);
    else
      storeValue(machine, pointer, element, machine.load(values, lane));
  });
  if (isLoad)
    machine.set(vector, values);
}

static void defineAccesses(DialectRegistry &registry) {
  auto access = [](auto op, Machine &machine, auto transfer) {
    Scalar pointer = machine.get(op.getAddr()).scalar;
    checkPointer(op, machine, pointer, op.getAlignment().value_or(0));
    if (op.getVolatile_())
      machine.recordEffect("volatile " + op->getName().getStringRef(),
                           op->getOperands().drop_back());
    if (op.getOrdering() == LLVM::AtomicOrdering::not_atomic)
      return transfer(pointer);
    auto atomic = machine.setAtomic();
    transfer(pointer);
  };
  define<LLVM::LoadOp>(registry, [=](LLVM::LoadOp op, Machine &machine) {
    access(op, machine, [&](const Scalar &pointer) {
      machine.set(op, loadValue(machine, pointer, op.getType()));
    });
  });
  define<LLVM::StoreOp>(registry, [=](LLVM::StoreOp op, Machine &machine) {
    access(op, machine, [&](const Scalar &pointer) {
      storeValue(machine, pointer, op.getValue().getType(),
                 machine.get(op.getValue()));
    });
  });
  auto addMasked = [&](StringLiteral load, StringLiteral store, Lanes lanes) {
    define(registry, {load, store}, [lanes](Operation *op, Machine &machine) {
      runMasked(op, machine, lanes);
    });
  };
  addMasked("llvm.intr.masked.load", "llvm.intr.masked.store", Lanes::InPlace);
  addMasked("llvm.intr.masked.expandload", "llvm.intr.masked.compressstore",
            Lanes::Packed);
  addMasked("llvm.intr.masked.gather", "llvm.intr.masked.scatter",
            Lanes::Scattered);
  define<LLVM::AtomicRMWOp>(registry, runAtomic);
  define<LLVM::AtomicCmpXchgOp>(registry, runCompareExchange);
  define<LLVM::MemcpyOp, LLVM::MemmoveOp>(registry, runCopy);
  define<LLVM::MemsetOp>(registry, runSet);
}

void defineLLVMMemory(DialectRegistry &registry) {
  defineAccesses(registry);
  define<LLVM::GEPOp>(registry, runElementPointer);
  define<LLVM::AllocaOp>(registry, runAlloca);
  define<LLVM::AddressOfOp>(registry, runAddressOf);
  define<LLVM::StackSaveOp>(registry, [](Operation *op, Machine &machine) {
    machine.setInteger(op->getResult(0),
                       static_cast<int64_t>(markStack(machine)));
  });
  define<LLVM::StackRestoreOp>(registry, [](Operation *op, Machine &machine) {
    releaseStack(machine, machine.getInteger(op->getOperand(0)));
  });
}

} // namespace mlir::ext::detail
