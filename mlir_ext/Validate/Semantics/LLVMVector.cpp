//===- LLVMVector.cpp - Vector ops of llvm --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"

namespace mlir::ext::detail {

using Position = ArrayRef<int64_t>;

static void generateLanes(Operation *op, Machine &machine,
                          function_ref<Scalar(int64_t)> compute) {
  Value result = op->getResult(0);
  machine.set(result, machine.generate(
                          machine.getSizes(cast<VectorType>(result.getType())),
                          [&](Position lane) { return compute(lane[0]); }));
}

static Scalar getLane(Machine &machine, Value vector, int64_t lane) {
  return machine.load(machine.getArray(vector), lane);
}

static int64_t countLanes(Machine &machine, Value vector) {
  return machine.getArray(vector).sizes[0];
}

/// Nothing if it is poison or past the end, which makes the result poison.
static std::optional<int64_t> findLane(Machine &machine, Value vector,
                                       Value position) {
  Scalar index = machine.get(position).scalar;
  if (index.isPoison() || index.bits.uge(countLanes(machine, vector)))
    return std::nullopt;
  return machine.decide(resize(index, 64, /*isSigned=*/false));
}

static void defineMoves(DialectRegistry &registry) {
  define<LLVM::ExtractElementOp>(registry, [](auto op, Machine &machine) {
    std::optional<int64_t> lane =
        findLane(machine, op.getVector(), op.getPosition());
    machine.set(op, lane ? getLane(machine, op.getVector(), *lane) : Scalar());
  });
  define<LLVM::InsertElementOp>(registry, [](auto op, Machine &machine) {
    std::optional<int64_t> lane =
        findLane(machine, op.getVector(), op.getPosition());
    if (!lane)
      return machine.set(op, Datum());
    Array result = clone(machine, machine.getArray(op.getVector()));
    machine.store(result, *lane, machine.get(op.getValue()).scalar);
    machine.set(op, result);
  });
  define<LLVM::ShuffleVectorOp>(registry, [](auto op, Machine &machine) {
    ArrayRef<int32_t> mask = op.getMask();
    int64_t count = countLanes(machine, op.getV1());
    generateLanes(op, machine, [&](int64_t lane) {
      // The mask of a scalable vector has one value throughout.
      int64_t source = mask[lane % mask.size()];
      return source < 0 || source >= 2 * count
                 ? Scalar()
                 : getLane(machine, op->getOperand(source / count),
                           source % count);
    });
  });
  auto getStart = [](auto op, VectorType part, Machine &machine) {
    return static_cast<int64_t>(op.getPos()) *
           (part.isScalable() ? machine.getVScale() : 1);
  };
  define<LLVM::vector_extract>(registry, [=](auto op, Machine &machine) {
    int64_t start = getStart(op, cast<VectorType>(op.getType()), machine);
    generateLanes(op, machine, [&](int64_t lane) {
      return getLane(machine, op.getSrcvec(), start + lane);
    });
  });
  define<LLVM::vector_insert>(registry, [=](auto op, Machine &machine) {
    Value part = op.getSrcvec();
    int64_t start = getStart(op, cast<VectorType>(part.getType()), machine);
    generateLanes(op, machine, [&](int64_t lane) {
      return lane >= start && lane - start < countLanes(machine, part)
                 ? getLane(machine, part, lane - start)
                 : getLane(machine, op.getDstvec(), lane);
    });
  });
  define<LLVM::vector_interleave2>(registry, [](auto op, Machine &machine) {
    generateLanes(op, machine, [&](int64_t lane) {
      return getLane(machine, op->getOperand(lane % 2), lane / 2);
    });
  });
}

/// The operands are the vector, or a start and the vector, and then perhaps a
/// mask and a number of lanes. It goes through the lanes in order.
static void runReduction(Operation *op, Machine &machine, Operator kind) {
  Value result = op->getResult(0);
  ValueRange operands = op->getOperands();
  SmallVector<Scalar> terms;
  if (operands.size() > 1) {
    terms.push_back(machine.get(operands.front()).scalar);
    operands = operands.drop_front();
  }
  machine.forEachIndex(countLanes(machine, operands[0]), [&](Position lane) {
    if (operands.size() == 1 ||
        (lane[0] < machine.getInteger(operands[2]) &&
         machine.decide(getLane(machine, operands[1], lane[0]))))
      terms.push_back(getLane(machine, operands[0], lane[0]));
  });
  if (!machine.isRunning())
    return;
  Scalar total = terms.front();
  for (const Scalar &term : llvm::drop_begin(terms))
    total = combine(machine, kind, result.getType(), total, term,
                    getFloatRules(op));
  machine.set(result, total);
}

/// Matrices are stored column by column.
static void runMatrixProduct(LLVM::MatrixMultiplyOp op, Machine &machine) {
  int64_t numRows = op.getLhsRows();
  int64_t numTerms = op.getLhsColumns();
  Type type = getElementTypeOrSelf(op.getType());
  auto reducing = machine.setReducing(true);
  generateLanes(op, machine, [&](int64_t lane) {
    Scalar total = getIdentity(machine, Operator::Add, type);
    for (int64_t k = 0; k != numTerms && machine.spend(1); ++k)
      total = combine(
          machine, Operator::Add, type, total,
          combine(
              machine, Operator::Mul, type,
              getLane(machine, op.getLhs(), k * numRows + lane % numRows),
              getLane(machine, op.getRhs(), lane / numRows * numTerms + k)));
    return total;
  });
}

void defineLLVMVector(DialectRegistry &registry) {
  defineMoves(registry);
  auto add = [&](std::initializer_list<StringLiteral> names, Operator kind) {
    define(registry, names, [kind](Operation *op, Machine &machine) {
      runReduction(op, machine, kind);
    });
  };
  add({"llvm.intr.vector.reduce.add", "llvm.intr.vp.reduce.add"},
      Operator::Add);
  add({"llvm.intr.vector.reduce.fadd", "llvm.intr.vp.reduce.fadd"},
      Operator::Add);
  add({"llvm.intr.vector.reduce.mul", "llvm.intr.vp.reduce.mul"},
      Operator::Mul);
  add({"llvm.intr.vector.reduce.fmul", "llvm.intr.vp.reduce.fmul"},
      Operator::Mul);
  add({"llvm.intr.vector.reduce.and", "llvm.intr.vp.reduce.and"},
      Operator::And);
  add({"llvm.intr.vector.reduce.or", "llvm.intr.vp.reduce.or"}, Operator::Or);
  add({"llvm.intr.vector.reduce.xor", "llvm.intr.vp.reduce.xor"},
      Operator::Xor);
  add({"llvm.intr.vector.reduce.smin", "llvm.intr.vp.reduce.smin"},
      Operator::MinS);
  add({"llvm.intr.vector.reduce.smax", "llvm.intr.vp.reduce.smax"},
      Operator::MaxS);
  add({"llvm.intr.vector.reduce.umin", "llvm.intr.vp.reduce.umin"},
      Operator::MinU);
  add({"llvm.intr.vector.reduce.umax", "llvm.intr.vp.reduce.umax"},
      Operator::MaxU);
  add({"llvm.intr.vector.reduce.fmin", "llvm.intr.vp.reduce.fmin"},
      Operator::MinNum);
  add({"llvm.intr.vector.reduce.fmax", "llvm.intr.vp.reduce.fmax"},
      Operator::MaxNum);
  add({"llvm.intr.vector.reduce.fminimum"}, Operator::Minimum);
  add({"llvm.intr.vector.reduce.fmaximum"}, Operator::Maximum);
  define<LLVM::MatrixMultiplyOp>(registry, runMatrixProduct);
  define<LLVM::MatrixTransposeOp>(registry, [](auto op, Machine &machine) {
    int64_t numColumns = op.getColumns();
    generateLanes(op, machine, [&](int64_t lane) {
      return getLane(machine, op.getMatrix(),
                     lane % numColumns * op.getRows() + lane / numColumns);
    });
  });
  define<LLVM::StepVectorOp>(registry, [](auto op, Machine &machine) {
    generateLanes(op, machine, [&](int64_t lane) {
      return makeInteger(lane, machine.getWidth(op.getType()));
    });
  });
  define<LLVM::vscale>(registry, [](LLVM::vscale op, Machine &machine) {
    machine.setInteger(op, machine.getVScale());
  });
}

} // namespace mlir::ext::detail
