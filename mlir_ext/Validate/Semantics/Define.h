//===- Define.h - What each dialect's semantics use -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_DEFINE_H
#define MLIR_EXT_VALIDATE_SEMANTICS_DEFINE_H

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Arrays.h"
#include "mlir_ext/Validate/Semantics/Arithmetic.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

/// Gives each of `Ops` the semantics `run(op, machine)`.
template <typename... Ops, typename Run>
void define(DialectRegistry &registry, Run run) {
  (addDefaultSemantics(
       registry, Ops::getOperationName(),
       [run](Operation *op, Machine &machine) { run(cast<Ops>(op), machine); }),
   ...);
}

/// The same for ops whose classes we do without, as their headers are large.
inline void define(DialectRegistry &registry,
                   std::initializer_list<StringLiteral> names,
                   const OpSemantics &run) {
  for (StringRef name : names)
    addDefaultSemantics(registry, name, run);
}

/// The ops of two operands that `arith` and `index` both have.
inline constexpr struct {
  StringLiteral inArith, inIndex;
  Operator kind;
} kIntegerOps[] = {
    {"arith.addi", "index.add", Operator::Add},
    {"arith.subi", "index.sub", Operator::Sub},
    {"arith.muli", "index.mul", Operator::Mul},
    {"arith.divsi", "index.divs", Operator::DivS},
    {"arith.divui", "index.divu", Operator::DivU},
    {"arith.ceildivsi", "index.ceildivs", Operator::CeilDivS},
    {"arith.ceildivui", "index.ceildivu", Operator::CeilDivU},
    {"arith.floordivsi", "index.floordivs", Operator::FloorDivS},
    {"arith.remsi", "index.rems", Operator::RemS},
    {"arith.remui", "index.remu", Operator::RemU},
    {"arith.andi", "index.and", Operator::And},
    {"arith.ori", "index.or", Operator::Or},
    {"arith.xori", "index.xor", Operator::Xor},
    {"arith.shli", "index.shl", Operator::Shl},
    {"arith.shrsi", "index.shrs", Operator::ShrS},
    {"arith.shrui", "index.shru", Operator::ShrU},
    {"arith.minsi", "index.mins", Operator::MinS},
    {"arith.minui", "index.minu", Operator::MinU},
    {"arith.maxsi", "index.maxs", Operator::MaxS},
    {"arith.maxui", "index.maxu", Operator::MaxU},
};

/// For a terminator that its parent reads, and for a hint.
inline void doNothing(Operation *, Machine &) {}

inline void forwardOperands(Operation *op, Machine &machine) {
  machine.set(op->getResults(), machine.get(op->getOperands()));
}

inline void runSoleRegion(Operation *op, Machine &machine) {
  machine.set(op->getResults(), machine.run(op->getRegion(0), {}));
}

inline Data makeIndexData(Machine &machine, ArrayRef<int64_t> indices) {
  return llvm::map_to_vector<2>(indices, [&](int64_t index) -> Datum {
    return makeInteger(index, machine.getIndexWidth());
  });
}

/// The attribute `alignment`, or 0.
inline uint64_t getAlignment(Operation *op) {
  auto alignment = dyn_cast_if_present<IntegerAttr>(
      findInherentAttr(op, "alignment").value_or(nullptr));
  return alignment ? alignment.getValue().getZExtValue() : 0;
}

/// Holds an access of `op` to the alignment that it claims.
inline void checkAlignment(Operation *op, Machine &machine, Value memref,
                           ArrayRef<int64_t> indices) {
  if (uint64_t alignment = getAlignment(op))
    requireAlignment(machine, getScalars(machine, memref), indices, alignment);
}

/// For `dim` of a memref or a tensor.
inline void runDim(Operation *op, Machine &machine) {
  const Indices &sizes = machine.getArray(op->getOperand(0)).sizes;
  int64_t dimension = machine.getInteger(op->getOperand(1));
  if (requireIndex(machine, dimension, static_cast<int64_t>(sizes.size())))
    machine.setInteger(op->getResult(0), sizes[dimension]);
}

inline void runRank(Operation *op, Machine &machine) {
  machine.setInteger(
      op->getResult(0),
      static_cast<int64_t>(machine.getArray(op->getOperand(0)).sizes.size()));
}

inline void runFromElements(Operation *op, Machine &machine) {
  ValueRange elements = op->getOperands();
  size_t next = 0;
  machine.set(
      op->getResult(0),
      machine.generate(cast<ShapedType>(op->getResultTypes()[0]).getShape(),
                       [&](ArrayRef<int64_t>) {
                         return machine.get(elements[next++]).scalar;
                       }));
}

/// Joins the operands, which are tensors, along `axis`.
void runConcat(Operation *op, Machine &machine, int64_t axis);

/// The elements of `array`, as integers that decide something.
inline Indices decideAll(Machine &machine, const Array &array) {
  return llvm::map_to_vector<4>(
      readAll(machine, array),
      [&](const Scalar &one) { return machine.decide(one); });
}

template <typename SwitchOp>
void runSwitch(SwitchOp op, Machine &machine, Value chosen) {
  Scalar flag = machine.get(chosen).scalar;
  if (std::optional<DenseIntElementsAttr> cases = op.getCaseValues())
    for (auto [index, value] : llvm::enumerate(cases->getValues<APInt>())) {
      noteOperands(machine, flag, value, nullptr, "eq", index);
      if (machine.decide(compareIntegers("eq", flag, value)))
        return machine.branch(op.getCaseDestinations()[index],
                              op.getCaseOperands(index));
    }
  machine.require(!flag.isPoison(), "poison decides a branch");
  machine.branch(op.getDefaultDestination(), op.getDefaultOperands());
}

/// For a direct call. `callee` is null if it is not in the input.
void runCall(Operation *op, Machine &machine, Operation *callee,
             ValueRange arguments);
/// Sets `result` to a value that `runIndirectCall` takes for `function`.
void takeFunction(Machine &machine, Value result, Operation *function);
/// The first operand of `op` is the callee.
void runIndirectCall(Operation *op, Machine &machine, ValueRange arguments);

/// What each shared output of an `scf.forall` has become so far.
struct SharedOutputs : DenseMap<Value, Array> {};

/// That of the `vector.mask` that is running, or null.
inline const Array *&getEnclosingMask(Machine &machine) {
  struct Masking {
    const Array *mask = nullptr;
  };
  return machine.getContext<Masking>().mask;
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_SEMANTICS_DEFINE_H
