//===- Tensor.cpp - What the tensor ops do --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {
using namespace tensor;

static Scalar runBody(Machine &machine, Region &body,
                      ArrayRef<int64_t> indices) {
  size_t numEffects = machine.getNumEffects();
  Data yielded = machine.run(body, makeIndexData(machine, indices));
  machine.require(!isa<PadOp>(body.getParentOp()) ||
                      machine.getNumEffects() == numEffects,
                  "an op that claims to be pure has an effect");
  return yielded.empty() ? Scalar() : yielded.front().scalar;
}

static void runPad(PadOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  Indices low = machine.getIntegers(op.getStaticLow(), op.getLow());
  Indices high = machine.getIntegers(op.getStaticHigh(), op.getHigh());
  requireNotNegative(machine, low);
  requireNotNegative(machine, high);
  Indices sizes;
  for (auto [before, size, after] : llvm::zip(low, source.sizes, high))
    sizes.push_back(narrow(machine, Wide{before} + size + after));
  machine.set(op, machine.generate(sizes, [&](ArrayRef<int64_t> indices) {
    Indices inner;
    for (auto [index, before, size] : llvm::zip(indices, low, source.sizes)) {
      if (index < before || index - before >= size)
        return runBody(machine, op.getRegion(), indices);
      inner.push_back(index - before);
    }
    return machine.load(source, inner);
  }));
}

void runConcat(Operation *op, Machine &machine, int64_t axis) {
  Indices sizes = machine.getArray(op->getOperand(0)).sizes;
  Wide total = 0;
  for (Value input : op->getOperands())
    total += machine.getArray(input).sizes[axis];
  sizes[axis] = narrow(machine, total);
  Array result = machine.allocate(sizes);
  Array part = result;
  for (Value input : op->getOperands()) {
    const Array &source = machine.getArray(input);
    part.sizes[axis] = source.sizes[axis];
    copy(machine, source, part);
    part.offset = narrow(machine, part.offset + Wide{part.sizes[axis]} *
                                                    part.strides[axis]);
  }
  machine.set(op->getResult(0), result);
}

/// Where the element at `position` of the slices that a gather reads, or a
/// scatter writes, is in the whole tensor, which has `rank` dimensions.
static Indices findInWhole(Machine &machine, const Array &coordinates,
                           ArrayRef<int64_t> dimensions, size_t rank,
                           ArrayRef<int64_t> position) {
  size_t numOuter = coordinates.sizes.size() - 1;
  Indices picked = decideAll(
      machine, takePart(machine, coordinates, position.take_front(numOuter)));
  ArrayRef<int64_t> rest = position.drop_front(numOuter);
  bool keepsUnits = rest.size() == rank;
  Indices indices(rank);
  for (auto [dimension, index] : llvm::enumerate(indices))
    if (keepsUnits || !llvm::is_contained(dimensions, dimension))
      index = rest.consume_front();
  for (auto [dimension, index] : llvm::zip(dimensions, picked))
    indices[dimension] = index;
  return indices;
}

static Indices getSliceSizes(const Array &whole, const Array &coordinates,
                             ArrayRef<int64_t> dimensions, ShapedType type) {
  Indices sizes(ArrayRef(coordinates.sizes).drop_back());
  bool keepsUnits = type.getShape().size() == sizes.size() + whole.sizes.size();
  for (auto [dimension, size] : llvm::enumerate(whole.sizes))
    if (bool isPicked = llvm::is_contained(dimensions, dimension);
        keepsUnits || !isPicked)
      sizes.push_back(isPicked ? 1 : size);
  return sizes;
}

static void runGather(GatherOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  const Array &coordinates = machine.getArray(op.getIndices());
  Indices sizes =
      getSliceSizes(source, coordinates, op.getGatherDims(), op.getType());
  machine.set(op, machine.generate(sizes, [&](ArrayRef<int64_t> position) {
    return machine.load(source,
                        findInWhole(machine, coordinates, op.getGatherDims(),
                                    source.sizes.size(), position));
  }));
}

static void runScatter(ScatterOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  const Array &coordinates = machine.getArray(op.getIndices());
  Array result = clone(machine, machine.getArray(op.getDest()));
  requireSameSizes(machine, source.sizes,
                   getSliceSizes(result, coordinates, op.getScatterDims(),
                                 op.getSource().getType()));
  Array written = machine.allocate(result.sizes);
  machine.forEachIndex(source.sizes, [&](ArrayRef<int64_t> position) {
    Indices indices = findInWhole(machine, coordinates, op.getScatterDims(),
                                  result.sizes.size(), position);
    machine.require(machine.load(written, indices).isPoison(),
                    "the indices of a scatter are not unique");
    machine.store(written, indices, APInt(1, 1));
    machine.store(result, indices, machine.load(source, position));
  });
  machine.set(op, result);
}

/// The docs do not say which element wins where a stride of 0 makes them meet.
static void insertInto(Machine &machine, Value source, const Array &slice) {
  for (auto [size, stride] : llvm::zip(slice.sizes, slice.strides))
    machine.require(size <= 1 || stride != 0 ||
                        llvm::is_contained(slice.sizes, 0),
                    "the elements of an inserted slice overlap");
  copy(machine, machine.getArray(source), slice);
}

static void defineSlices(DialectRegistry &registry) {
  define<ExtractSliceOp>(registry, [](ExtractSliceOp op, Machine &machine) {
    machine.set(op, takeSlice(machine, op, machine.getArray(op.getSource()),
                              op.getType()));
  });
  define<InsertSliceOp>(registry, [](InsertSliceOp op, Machine &machine) {
    Array result = clone(machine, machine.getArray(op.getDest()));
    insertInto(machine, op.getSource(),
               takeSlice(machine, op, result, op.getSourceType()));
    machine.set(op, result);
  });
  define<ParallelInsertSliceOp>(registry, [](auto op, Machine &machine) {
    auto shared = machine.getContext<SharedOutputs>().find(op.getDest());
    if (shared == machine.getContext<SharedOutputs>().end())
      return machine.giveUp("a parallel insertion into no shared output");
    insertInto(machine, op.getSource(),
               takeSlice(machine, op, shared->second, op.getSourceType()));
  });
  define<ExtractOp>(registry, [](ExtractOp op, Machine &machine) {
    machine.set(op, loadElement(machine, op.getTensor(),
                                machine.getIntegers(op.getIndices())));
  });
  define<InsertOp>(registry, [](InsertOp op, Machine &machine) {
    Array result = clone(machine, machine.getArray(op.getDest()));
    machine.store(result, machine.getIntegers(op.getIndices()),
                  machine.get(op.getScalar()).scalar);
    machine.set(op, result);
  });
  define<GatherOp>(registry, runGather);
  define<ScatterOp>(registry, runScatter);
}

static void defineReshapes(DialectRegistry &registry) {
  define<CollapseShapeOp>(registry, [](CollapseShapeOp op, Machine &machine) {
    const Array &source = machine.getArray(op.getSrc());
    machine.set(
        op, reshape(machine, source,
                    collapseSizes(source.sizes, op.getReassociationIndices())));
  });
  define<ExpandShapeOp>(registry, [](ExpandShapeOp op, Machine &machine) {
    const Array &source = machine.getArray(op.getSrc());
    Indices sizes =
        machine.getIntegers(op.getStaticOutputShape(), op.getOutputShape());
    requireSameSizes(machine, source.sizes,
                     collapseSizes(sizes, op.getReassociationIndices()));
    machine.set(op, reshape(machine, source, sizes));
  });
  define<ReshapeOp>(registry, [](ReshapeOp op, Machine &machine) {
    machine.set(op,
                reshape(machine, machine.getArray(op.getSource()),
                        decideAll(machine, machine.getArray(op.getShape()))));
  });
}

void defineTensor(DialectRegistry &registry) {
  defineSlices(registry);
  defineReshapes(registry);
  auto getSizes = [](auto op, ValueRange dynamic, Machine &machine) {
    return machine.getIntegers(op.getType().getShape(), dynamic);
  };
  define<EmptyOp>(registry, [=](EmptyOp op, Machine &machine) {
    machine.set(op,
                machine.allocate(getSizes(op, op.getDynamicSizes(), machine),
                                 makeUnspecified(machine, op.getType())));
  });
  define<SplatOp>(registry, [=](SplatOp op, Machine &machine) {
    machine.set(op,
                machine.allocate(getSizes(op, op.getDynamicSizes(), machine),
                                 machine.get(op.getInput()).scalar));
  });
  define<GenerateOp>(registry, [=](GenerateOp op, Machine &machine) {
    machine.set(
        op, machine.generate(getSizes(op, op.getDynamicExtents(), machine),
                             [&](ArrayRef<int64_t> indices) {
                               return runBody(machine, op.getBody(), indices);
                             }));
  });
  define<FromElementsOp>(registry, runFromElements);
  define<CastOp>(registry, [](CastOp op, Machine &machine) {
    machine.set(op, machine.getArray(op.getSource()));
  });
  define<BitcastOp>(registry, [](BitcastOp op, Machine &machine) {
    machine.mapElements(op, [&](ArrayRef<Scalar> in) {
      return exposeBits(in[0], getElementTypeOrSelf(op.getSource()));
    });
  });
  define<PadOp>(registry, runPad);
  define<ConcatOp>(registry, [](ConcatOp op, Machine &machine) {
    // The verifier lets a negative dimension pass.
    if (machine.require(op.getDim() < op.getResultType().getShape().size(),
                        "there is no such dimension"))
      runConcat(op, machine, static_cast<int64_t>(op.getDim()));
  });
  define<DimOp>(registry, runDim);
  define<RankOp>(registry, runRank);
}

} // namespace mlir::ext::detail
