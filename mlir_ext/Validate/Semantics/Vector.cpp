//===- Vector.cpp - What the ops on vector values do ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Elementwise.h"
#include "mlir_ext/Validate/Semantics/FastMath.h"
#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::ext::detail {
using namespace vector;
using Position = ArrayRef<int64_t>;

static Indices getResultSizes(Operation *op, Machine &machine) {
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  return type ? machine.getSizes(type) : Indices();
}

/// A scalar is taken as an array without dimensions.
static Array getLanes(Machine &machine, Value value) {
  return isa<VectorType>(value.getType())
             ? machine.getArray(value)
             : machine.allocate({}, machine.get(value).scalar);
}

static void setLanes(Machine &machine, Value result, const Array &lanes) {
  machine.set(result, isa<VectorType>(result.getType())
                          ? Datum(lanes)
                          : Datum(machine.load(lanes, {})));
}

static void generateResult(Operation *op, Machine &machine,
                           function_ref<Scalar(Position)> compute) {
  machine.set(op->getResult(0),
              machine.generate(getResultSizes(op, machine), compute));
}

static void runBroadcast(Operation *op, Machine &machine) {
  Array source = getLanes(machine, op->getOperand(0));
  generateResult(op, machine, [&](Position position) {
    Indices indices(position.take_back(source.sizes.size()));
    for (auto [index, size] : llvm::zip(indices, source.sizes))
      index = size == 1 ? 0 : index;
    return machine.load(source, indices);
  });
}

/// Nothing if it is poison or outside `lanes`, which makes the result poison.
template <typename PositionedOp>
static std::optional<Indices> getPosition(PositionedOp op, Machine &machine,
                                          const Array &lanes) {
  for (const Datum &index : machine.get(op.getDynamicPosition()))
    if (index.scalar.isPoison())
      return std::nullopt;
  Indices position =
      machine.getIntegers(op.getStaticPosition(), op.getDynamicPosition());
  for (auto [index, size] : llvm::zip(position, lanes.sizes))
    if (index < 0 || index >= size)
      return std::nullopt;
  return position;
}

static void runExtract(ExtractOp op, Machine &machine) {
  const Array &source = machine.getArray(op->getOperand(0));
  std::optional<Indices> position = getPosition(op, machine, source);
  if (!position)
    return machine.set(op, Datum());
  setLanes(machine, op,
           reshape(machine, takePart(machine, source, *position),
                   getResultSizes(op, machine)));
}

static void runInsert(InsertOp op, Machine &machine) {
  Array result = clone(machine, machine.getArray(op.getDest()));
  std::optional<Indices> position = getPosition(op, machine, result);
  if (!position)
    return machine.set(op, Datum());
  copy(machine, getLanes(machine, op.getValueToStore()),
       takePart(machine, result, *position));
  machine.set(op, result);
}

static Indices getIntegers(ArrayAttr list) {
  return llvm::map_to_vector<4>(list.getAsRange<IntegerAttr>(),
                                [](IntegerAttr one) { return one.getInt(); });
}

static void runShuffle(ShuffleOp op, Machine &machine) {
  Array first = machine.getArray(op.getV1());
  Array second = machine.getArray(op.getV2());
  if (first.sizes.empty()) {
    first = reshape(machine, first, 1);
    second = reshape(machine, second, 1);
  }
  generateResult(op, machine, [&](Position position) {
    Indices indices(position);
    indices[0] = op.getMask()[position[0]];
    if (indices[0] < 0)
      return Scalar();
    if (indices[0] < first.sizes[0])
      return machine.load(first, indices);
    indices[0] -= first.sizes[0];
    return machine.load(second, indices);
  });
}

static void runInterleave(InterleaveOp op, Machine &machine) {
  SmallVector<Scalar> lanes;
  for (auto [even, odd] :
       llvm::zip(readAll(machine, machine.getArray(op.getLhs())),
                 readAll(machine, machine.getArray(op.getRhs()))))
    lanes.append({even, odd});
  machine.set(op, makeFromScalars(machine, getResultSizes(op, machine), lanes));
}

static void runDeinterleave(DeinterleaveOp op, Machine &machine) {
  for (OpResult result : op->getResults()) {
    Array half = machine.getArray(op.getSource());
    half.offset += result.getResultNumber() * half.strides.back();
    half.sizes.back() /= 2;
    half.strides.back() *= 2;
    machine.set(result, half);
  }
}

static void defineMoves(DialectRegistry &registry) {
  define<BroadcastOp>(registry, runBroadcast);
  // MLIR 21 has it.
  addDefaultSemantics(registry, "vector.splat", runBroadcast);
  define<ExtractOp>(registry, runExtract);
  define<InsertOp>(registry, runInsert);
  define<ShuffleOp>(registry, runShuffle);
  define<BitCastOp>(registry, runBitcast);
  define<InterleaveOp>(registry, runInterleave);
  define<DeinterleaveOp>(registry, runDeinterleave);
  define<FromElementsOp>(registry, runFromElements);
  define<ToElementsOp>(registry, [](ToElementsOp op, Machine &machine) {
    if (op.getSource().getType().isScalable())
      return machine.giveUp("vector.to_elements of a scalable vector");
    machine.set(op.getResults(),
                llvm::to_vector_of<Datum>(
                    readAll(machine, machine.getArray(op.getSource()))));
  });
  define<ShapeCastOp>(registry, [](ShapeCastOp op, Machine &machine) {
    machine.set(op, reshape(machine, machine.getArray(op.getSource()),
                            getResultSizes(op, machine)));
  });
  define<TransposeOp>(registry, [](TransposeOp op, Machine &machine) {
    machine.set(op,
                permute(machine.getArray(op.getVector()), op.getPermutation()));
  });
}

static void defineBlocks(DialectRegistry &registry) {
  auto extract = [](Operation *op, Machine &machine, const Indices &offsets) {
    machine.set(op->getResult(0),
                takeBlock(machine, machine.getArray(op->getOperand(0)), offsets,
                          getResultSizes(op, machine)));
  };
  auto insert = [](Operation *op, Machine &machine, const Indices &offsets) {
    const Array &block = machine.getArray(op->getOperand(0));
    Array result = clone(machine, machine.getArray(op->getOperand(1)));
    copy(machine, block, takeBlock(machine, result, offsets, block.sizes));
    machine.set(op->getResult(0), result);
  };
  // The position of a scalable block scales too.
  auto scale = [](uint64_t position, VectorType block, Machine &machine) {
    return Indices{static_cast<int64_t>(position) *
                   (block.isScalable() ? machine.getVScale() : 1)};
  };
  define<ExtractStridedSliceOp>(registry, [=](auto op, Machine &machine) {
    extract(op, machine, getIntegers(op.getOffsets()));
  });
  define<InsertStridedSliceOp>(registry, [=](auto op, Machine &machine) {
    insert(op, machine, getIntegers(op.getOffsets()));
  });
  define<ScalableExtractOp>(registry, [=](auto op, Machine &machine) {
    extract(op, machine, scale(op.getPos(), op.getResultVectorType(), machine));
  });
  define<ScalableInsertOp>(registry, [=](auto op, Machine &machine) {
    insert(op, machine, scale(op.getPos(), op.getSourceVectorType(), machine));
  });
}

static void makeMask(Operation *op, Machine &machine, Position bounds) {
  for (auto [slot, size] : llvm::enumerate(getResultSizes(op, machine)))
    machine.noteComparison({bounds[slot], size, static_cast<unsigned>(slot)});
  generateResult(op, machine, [&](Position position) -> Scalar {
    return APInt(1, position.empty()
                        ? bounds.front() > 0
                        : llvm::all_of_zip(position, bounds, std::less<>()));
  });
}

static void runMask(MaskOp op, Machine &machine) {
  const Array &mask = machine.getArray(op.getMask());
  llvm::SaveAndRestore masking(getEnclosingMask(machine), &mask);
  Data results = machine.run(op.getMaskRegion(), {});
  if (!op.getPassthru() || results.empty())
    return machine.set(op.getResults(), results);
  if (results.size() != 1 || getResultSizes(op, machine) != mask.sizes)
    return machine.giveUp("a pass-through value that has not the mask's shape");
  const Array &passthru = machine.getArray(op.getPassthru());
  generateResult(op, machine, [&](Position position) {
    return select(machine.load(mask, position),
                  machine.load(*results.front().array, position),
                  machine.load(passthru, position));
  });
}

static void defineMasks(DialectRegistry &registry) {
  define<MaskOp>(registry, runMask);
  define<CreateMaskOp>(registry, [](CreateMaskOp op, Machine &machine) {
    for (const Datum &bound : machine.get(op.getOperands()))
      if (bound.scalar.isPoison())
        return machine.set(op, Datum());
    makeMask(op, machine, machine.getIntegers(op.getOperands()));
  });
  define<ConstantMaskOp>(registry, [](ConstantMaskOp op, Machine &machine) {
    Indices bounds(op.getMaskDimSizes());
    for (auto [bound, isScalable] :
         llvm::zip(bounds, op.getType().getScalableDims()))
      bound *= isScalable ? machine.getVScale() : 1;
    makeMask(op, machine, bounds);
  });
}

namespace {
/// Combines terms into the lanes of a result, in an order that is open.
class Accumulator {
public:
  Accumulator(Operation *op, Machine &machine, CombiningKind kind, Array totals,
              int64_t numTermsInEach)
      : machine(machine), kind(getCombiner(stringifyEnum(kind))),
        type(getElementTypeOrSelf(op->getResult(0))), rules(getFloatRules(op)),
        totals(std::move(totals)),
        reducing(machine.setReducing(numTermsInEach > 2)) {}

  /// Whether the enclosing vector.mask lets the term at `point` take part.
  bool takes(Position point) {
    return !getEnclosingMask(machine) ||
           machine.decide(machine.load(*getEnclosingMask(machine), point));
  }
  void add(Position lane, const Scalar &term) {
    machine.store(
        totals, lane,
        combine(machine, kind, type, machine.load(totals, lane), term, rules));
  }
  /// The product may or may not be rounded on its own.
  void addProduct(Position lane, const Scalar &lhs, const Scalar &rhs) {
    auto mayFuse = machine.setReducing(true);
    add(lane, combine(machine, Operator::Mul, type, lhs, rhs));
  }
  const Array &get() const { return totals; }

private:
  Machine &machine;
  Operator kind;
  Type type;
  FloatRules rules;
  Array totals;
  llvm::SaveAndRestore<bool> reducing;
};
} // namespace

static void runReduction(ReductionOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getVector());
  std::optional<Accumulator> total;
  auto start = [&](const Scalar &first) {
    total.emplace(op, machine, op.getKind(), machine.allocate({}, first),
                  countElements(source.sizes) + (op.getAcc() ? 1 : 0));
  };
  if (op.getAcc())
    start(machine.get(op.getAcc()).scalar);
  const Array *mask = getEnclosingMask(machine);
  machine.forEachIndex(source.sizes, [&](Position lane) {
    if (mask && !machine.decide(machine.load(*mask, lane)))
      return;
    total ? total->add({}, machine.load(source, lane))
          : start(machine.load(source, lane));
  });
  if (!total)
    start(getIdentity(machine, getCombiner(stringifyEnum(op.getKind())),
                      op.getType()));
  setLanes(machine, op, total->get());
}

static void runMultiReduction(MultiDimReductionOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  Array initial = clone(machine, getLanes(machine, op.getAcc()));
  Accumulator totals(
      op, machine, op.getKind(), initial,
      1 + countElements(source.sizes) /
              std::max<int64_t>(countElements(initial.sizes), 1));
  machine.forEachIndex(source.sizes, [&](Position point) {
    Indices lane;
    for (auto [dimension, index] : llvm::enumerate(point))
      if (!llvm::is_contained(op.getReductionDims(), dimension))
        lane.push_back(index);
    if (totals.takes(point))
      totals.add(lane, machine.load(source, point));
  });
  setLanes(machine, op, totals.get());
}

static void runContraction(ContractionOp op, Machine &machine) {
  SmallVector<AffineMap, 4> maps = op.getIndexingMapsArray();
  Indices sizes(maps.front().getNumDims());
  for (unsigned operand : {0, 1})
    for (auto [index, size] :
         llvm::enumerate(machine.getArray(op.getOperand(operand)).sizes))
      sizes[maps[operand].getDimPosition(index)] = size;
  Type type = getElementTypeOrSelf(op.getAcc());
  auto read = [&](unsigned operand, Position point) {
    Value vector = op.getOperand(operand);
    Scalar lane = machine.load(machine.getArray(vector),
                               applyMap(machine, maps[operand], point));
    Type from = getElementTypeOrSelf(vector);
    if (isa<FloatType>(from) != isa<FloatType>(type))
      machine.giveUp("a contraction of integers and floats");
    if (from == type || !machine.isRunning())
      return lane;
    return isa<FloatType>(type)
               ? computeFloat(machine, lane, from, type, {},
                              [](ArrayRef<double> x) { return x[0]; })
               : resize(lane, machine.getWidth(type), /*isSigned=*/true);
  };
  Accumulator totals(op, machine, op.getKind(),
                     clone(machine, getLanes(machine, op.getAcc())), 0);
  machine.forEachIndex(sizes, [&](Position point) {
    if (totals.takes(point))
      totals.addProduct(applyMap(machine, maps[2], point), read(0, point),
                        read(1, point));
  });
  setLanes(machine, op, totals.get());
}

static void runOuterProduct(OuterProductOp op, Machine &machine) {
  const Array &lhs = machine.getArray(op.getLhs());
  Array rhs = getLanes(machine, op.getRhs());
  Indices sizes = getResultSizes(op, machine);
  Accumulator totals(op, machine, op.getKind(),
                     op.getAcc() ? clone(machine, machine.getArray(op.getAcc()))
                                 : machine.allocate(sizes),
                     0);
  machine.forEachIndex(sizes, [&](Position lane) {
    Scalar left = machine.load(lhs, lane.take_front());
    Scalar right = machine.load(rhs, lane.drop_front());
    if (!totals.takes(lane))
      return;
    if (op.getAcc())
      return totals.addProduct(lane, left, right);
    machine.store(totals.get(), lane,
                  combine(machine, Operator::Mul,
                          getElementTypeOrSelf(op.getType()), left, right));
  });
  machine.set(op, totals.get());
}

/// An inclusive scan does not use the initial value.
static void runScan(ScanOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  uint64_t dimension = op.getReductionDim();
  Accumulator totals(op, machine, op.getKind(),
                     clone(machine, machine.getArray(op.getInitialValue())),
                     source.sizes[dimension]);
  generateResult(op, machine, [&](Position position) {
    Indices lane(position);
    lane.erase(lane.begin() + dimension);
    Indices term(position);
    term[dimension] -= op.getInclusive() ? 0 : 1;
    if (position[dimension] != 0)
      totals.add(lane, machine.load(source, term));
    else if (op.getInclusive())
      machine.store(totals.get(), lane, machine.load(source, term));
    return machine.load(totals.get(), lane);
  });
  machine.set(op.getAccumulatedValue(), totals.get());
}

static void printLanes(Machine &machine, const Array &lanes, Type element) {
  if (lanes.sizes.empty())
    return machine.print(machine.load(lanes, {}), element);
  machine.print("( ");
  machine.forEachIndex(lanes.sizes[0], [&](Position index) {
    if (index[0] != 0)
      machine.print(", ");
    printLanes(machine, takePart(machine, lanes, index), element);
  });
  machine.print(" )");
}

/// It prints piece by piece, as its lowering does.
static void runPrint(PrintOp op, Machine &machine) {
  if (StringAttr text = op.getStringLiteralAttr())
    return machine.print(text.getValue());
  if (Value source = op.getSource()) {
    Array lanes = getLanes(machine, source);
    if (isa<VectorType>(source.getType()) && lanes.sizes.empty())
      lanes = reshape(machine, lanes, 1);
    printLanes(machine, lanes, getElementTypeOrSelf(source));
  }
  for (auto [mark, text] : {std::pair(PrintPunctuation::NewLine, "\n"),
                            std::pair(PrintPunctuation::Comma, ", "),
                            std::pair(PrintPunctuation::Open, "( "),
                            std::pair(PrintPunctuation::Close, " )")})
    if (op.getPunctuation() == mark)
      machine.print(text);
}

void defineVector(DialectRegistry &registry) {
  defineMoves(registry);
  defineBlocks(registry);
  defineMasks(registry);
  define<ReductionOp>(registry, runReduction);
  define<MultiDimReductionOp>(registry, runMultiReduction);
  define<ContractionOp>(registry, runContraction);
  define<OuterProductOp>(registry, runOuterProduct);
  define<ScanOp>(registry, runScan);
  define<StepOp>(registry, [](StepOp op, Machine &machine) {
    generateResult(op, machine, [&](Position lane) {
      return makeInteger(lane[0], machine.getWidth(op.getType()));
    });
  });
  define<VectorScaleOp>(registry, [](VectorScaleOp op, Machine &machine) {
    machine.setInteger(op, machine.getVScale());
  });
  define<PrintOp>(registry, runPrint);
}

} // namespace mlir::ext::detail
