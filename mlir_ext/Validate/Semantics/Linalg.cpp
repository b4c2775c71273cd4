//===- Linalg.cpp - What the linalg ops do --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <cmath>

namespace mlir::ext::detail {
using namespace linalg;

namespace {
/// The point of the innermost linalg op.
struct Iteration {
  Indices point;
};
} // namespace
using Position = ArrayRef<int64_t>;

/// Each dimension that an operand is indexed by alone has that operand's size.
static Indices findLoopSizes(LinalgOp op, ArrayRef<AffineMap> maps,
                             ArrayRef<Datum> operands, Machine &machine) {
  Indices sizes(op.getNumLoops(), -1);
  for (auto [map, operand] : llvm::zip(maps, operands)) {
    if (map.getNumSymbols() != 0)
      machine.giveUp("an indexing map with symbols");
    for (auto [index, expr] : llvm::enumerate(map.getResults())) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim || !machine.isRunning())
        continue;
      int64_t &size = sizes[dim.getPosition()];
      size = size < 0 ? operand.array->sizes[index] : size;
      machine.requireEqual(operand.array->sizes[index], size,
                           "the operands disagree on the size of a loop");
    }
  }
  if (llvm::is_contained(sizes, -1))
    machine.giveUp("a loop whose size no operand gives");
  // An input that is too long to run must still be known to be defined.
  if (countElements(sizes) == 0 || !machine.isRunning())
    return sizes;
  Indices last =
      llvm::map_to_vector<4>(sizes, [](int64_t size) { return size - 1; });
  for (auto [map, operand] : llvm::zip(maps, operands))
    if (operand.array && !map.isProjectedPermutation())
      for (auto [index, size] :
           llvm::zip(applyMap(machine, map, last), operand.array->sizes))
        requireIndex(machine, index, size);
  return sizes;
}

static bool isTakenWhole(LinalgOp op, OpOperand &operand) {
  return op.isDpsInput(&operand) &&
         op.getMatchingBlockArgument(&operand).getType() ==
             operand.get().getType();
}

/// Whether two points that differ in a parallel dimension may touch one
/// element.
static bool mayRace(LinalgOp op, ArrayRef<AffineMap> maps,
                    ArrayRef<Datum> operands) {
  SmallVector<unsigned> parallel;
  op.getParallelDims(parallel);
  for (size_t i = op.getNumDpsInputs(); i != operands.size(); ++i) {
    for (unsigned dimension : parallel)
      if (!maps[i].getResultPosition(
              getAffineDimExpr(dimension, op.getContext())))
        return true;
    for (const Datum &other : operands)
      if (&other != &operands[i] && other.array &&
          other.array->storage == operands[i].array->storage)
        return true;
  }
  return false;
}

/// Each point of the parallel dimensions is a thread, which does its reduction.
static void runAsThreads(LinalgOp op, Machine &machine, Position sizes,
                         function_ref<void(Position)> runPoint) {
  Indices threads(sizes);
  Indices terms(sizes);
  for (auto [dimension, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    (kind == utils::IteratorType::reduction ? threads : terms)[dimension] = 1;
  if (countElements(sizes) == 0)
    return;
  machine.forEachIndexInAnyOrder(threads, [&](Position thread) {
    machine.forEachIndexInAnyOrder(
        terms,
        [&](Position term) {
          Indices point;
          for (auto [outer, inner] : llvm::zip(thread, term))
            point.push_back(outer + inner);
          runPoint(point);
        },
        /*areThreads=*/false);
  });
}

/// Every structured op is its indexing maps and its body.
static void runStructured(Operation *operation, Machine &machine) {
  auto op = cast<LinalgOp>(operation);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  Data operands;
  Data results;
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    if (!isa<TensorType, BaseMemRefType>(value.getType()))
      operands.push_back(machine.get(value));
    else if (op.isDpsInit(&operand) && isa<TensorType>(value.getType()))
      operands.push_back(
          results.emplace_back(clone(machine, machine.getArray(value))));
    else
      operands.push_back(getScalars(machine, value));
    if (isa<VectorType>(getElementTypeOrSelf(value)) ||
        (isa<VectorType>(value.getType()) && !isTakenWhole(op, operand)))
      return machine.giveUp("a linalg op on vectors");
  }
  Indices sizes = findLoopSizes(op, maps, operands, machine);
  int64_t numTerms = 1;
  for (auto [size, kind] : llvm::zip(sizes, op.getIteratorTypesArray()))
    numTerms = countElements(
        {numTerms, kind == utils::IteratorType::reduction ? size : 1});
  auto reducing = machine.setReducing(numTerms > 1);
  Indices &iteration = machine.getContext<Iteration>().point;
  llvm::SaveAndRestore outer(iteration);
  Block *body = op.getBlock();
  // An op that is sure to run out of steps does so at once.
  if (!machine.canAfford(countElements(
          {countElements(sizes),
           static_cast<int64_t>(body->getOperations().size()) + 1})))
    return;

  size_t numInputs = op.getNumDpsInputs();
  auto runPoint = [&](Position point) {
    iteration = Indices(point);
    Data arguments;
    for (auto [map, operand, argument] :
         llvm::zip(maps, operands, body->getArguments()))
      arguments.push_back(
          operand.array && !isa<VectorType>(argument.getType())
              ? machine.load(*operand.array, applyMap(machine, map, point))
              : operand);
    for (auto [index, yielded] :
         llvm::enumerate(machine.run(*body->getParent(), arguments)))
      machine.store(*operands[numInputs + index].array,
                    applyMap(machine, maps[numInputs + index], point),
                    yielded.scalar);
  };
  if (mayRace(op, maps, operands))
    runAsThreads(op, machine, sizes, runPoint);
  else
    machine.forEachIndexInAnyOrder(sizes, runPoint, /*areThreads=*/false);
  machine.set(op->getResults(), results);
}

namespace {
/// Relates the elements of a packed tensor to those of the plain one.
struct Packing {
  template <typename PackingOp>
  Packing(PackingOp op, Machine &machine)
      : tiles(
            machine.getIntegers(op.getStaticInnerTiles(), op.getInnerTiles())),
        tiled(op.getInnerDimsPos()), outerOrder(op.getOuterDimsPerm()) {
    for (int64_t tile : tiles)
      machine.requireEqual(tile, std::max<int64_t>(tile, 1), "a tile is empty");
  }

  /// The plain indices that `packed` stands for, which may lie in the padding.
  Indices toPlain(Position packed) const {
    size_t rank = packed.size() - tiles.size();
    Indices plain(rank);
    for (size_t i = 0; i != rank; ++i)
      plain[outerOrder.empty() ? i : outerOrder[i]] = packed[i];
    for (auto [dimension, tile, inner] :
         llvm::zip(tiled, tiles, packed.drop_front(rank)))
      plain[dimension] = plain[dimension] * tile + inner;
    return plain;
  }

  /// Requires that the fewest tiles that cover `plain` make up `packed`.
  void checkSizes(Machine &machine, Position plain, Position packed,
                  bool mayPad) const {
    if (!machine.isRunning())
      return;
    Indices outer(plain);
    for (auto [dimension, tile] : llvm::zip(tiled, tiles)) {
      outer[dimension] =
          static_cast<int64_t>(divideCeil(plain[dimension], tile));
      if (!mayPad)
        machine.requireEqual(
            plain[dimension], narrow(machine, Wide{outer[dimension]} * tile),
            "a tile is partial, and there is no padding value");
    }
    Indices expected;
    for (size_t i = 0; i != outer.size(); ++i)
      expected.push_back(outer[outerOrder.empty() ? i : outerOrder[i]]);
    expected.append(tiles);
    requireSameSizes(machine, packed, expected);
  }

  Indices tiles;
  Position tiled;
  Position outerOrder;
};
} // namespace

/// The destination of an op that overwrites all of it.
static Array getDestination(Operation *op, Value dest, Machine &machine) {
  if (op->getNumResults() == 0)
    return machine.getArray(dest);
  Array result = machine.allocate(machine.getArray(dest).sizes);
  machine.set(op->getResult(0), result);
  return result;
}

static bool isInside(Position indices, const Array &array) {
  return llvm::all_of_zip(indices, array.sizes, std::less<>());
}

static void runPack(PackOp op, Machine &machine) {
  Packing packing(op, machine);
  const Array &plain = machine.getArray(op.getSource());
  Array packed = getDestination(op, op.getDest(), machine);
  Value padding = op.getPaddingValue();
  packing.checkSizes(machine, plain.sizes, packed.sizes, padding != nullptr);
  machine.forEachIndex(packed.sizes, [&](Position position) {
    Indices indices = packing.toPlain(position);
    machine.store(packed, position,
                  isInside(indices, plain) ? machine.load(plain, indices)
                                           : machine.get(padding).scalar);
  });
}

static void runUnPack(UnPackOp op, Machine &machine) {
  Packing packing(op, machine);
  const Array &packed = machine.getArray(op.getSource());
  Array plain = getDestination(op, op.getDest(), machine);
  packing.checkSizes(machine, plain.sizes, packed.sizes, /*mayPad=*/true);
  machine.forEachIndex(packed.sizes, [&](Position position) {
    if (Indices indices = packing.toPlain(position); isInside(indices, plain))
      machine.store(plain, indices, machine.load(packed, position));
  });
}

static void runSoftmax(SoftmaxOp op, Machine &machine) {
  Type type = getElementTypeOrSelf(op.getInput());
  if (!isa<FloatType>(type) || type != getElementTypeOrSelf(op.getOutput()))
    return machine.giveUp("linalg.softmax on anything but one float type");
  Array input = clone(machine, machine.getArray(op.getInput()));
  Array output = getDestination(op, op.getOutput(), machine);
  requireSameSizes(machine, input.sizes, output.sizes);
  Indices order =
      llvm::to_vector<4>(llvm::seq<int64_t>(op.getInputOperandRank()));
  std::swap(order[op.getDimension()], order.back());
  input = permute(input, order);
  output = permute(output, order);
  auto reducing = machine.setReducing(true);
  FloatRules loose;
  loose.isLoose = true;
  machine.forEachIndex(Position(input.sizes).drop_back(), [&](Position row) {
    SmallVector<Scalar> terms = readAll(machine, takePart(machine, input, row));
    Scalar largest = getIdentity(machine, Operator::Maximum, type);
    for (const Scalar &term : terms)
      largest = combine(machine, Operator::Maximum, type, largest, term);
    Scalar sum = getIdentity(machine, Operator::Add, type);
    for (Scalar &term : terms) {
      term = computeFloat(
          machine, {term, largest}, type, type, loose,
          [](ArrayRef<double> x) { return std::exp(x[0] - x[1]); });
      sum = combine(machine, Operator::Add, type, sum, term);
    }
    for (auto [index, term] : llvm::enumerate(terms))
      machine.store(takePart(machine, output, row), static_cast<int64_t>(index),
                    combine(machine, Operator::DivF, type, term, sum, loose));
  });
}

void defineLinalg(DialectRegistry &registry) {
  addDefaultSemantics(
      registry, "linalg", runStructured,
      [](OperationName name) { return name.hasInterface<LinalgOp>(); });
  // To fill a tensor takes no steps, so that a huge one can be checked.
  define<FillOp>(registry, [](FillOp op, Machine &machine) {
    Value value = op.getInputs().front();
    if (op->getNumResults() == 0 ||
        value.getType() != getElementTypeOrSelf(op->getResult(0)))
      return runStructured(op, machine);
    Data filler = machine.run(op.getRegion(), {machine.get(value), Datum()});
    if (!filler.empty())
      machine.set(
          op->getResult(0),
          machine.allocate(machine.getArray(op.getOutputs().front()).sizes,
                           filler.front().scalar));
  });
  define<IndexOp>(registry, [](IndexOp op, Machine &machine) {
    machine.setInteger(op, machine.getContext<Iteration>().point[op.getDim()]);
  });
  define<PackOp>(registry, runPack);
  define<UnPackOp>(registry, runUnPack);
  define<SoftmaxOp>(registry, runSoftmax);
}

} // namespace mlir::ext::detail
