//===- MachineTensors.cpp - Interprets ops that fill whole tensors --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Machine.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::ext::test {

void Machine::generate(Operation *op, const Datum &tensor,
                       function_ref<bool(ArrayRef<int64_t>)> keeps) {
  forEachIndex(tensor.sizes, [&](ArrayRef<int64_t> indices) {
    if (keeps && keeps(indices))
      return;
    Data point;
    for (int64_t index : indices)
      point.emplace_back(index);
    for (const Datum &element : run(op->getRegion(0), point))
      locate(tensor, indices) = element.number;
  });
}

void Machine::runGeneric(Operation *op) {
  Data operands = get(op->getOperands());
  auto maps = llvm::to_vector(op->getAttrOfType<ArrayAttr>("indexing_maps")
                                  .getAsValueRange<AffineMapAttr>());
  auto isIndexed = [&](size_t position) {
    return isa<TensorType, MemRefType>(op->getOperand(position).getType());
  };
  Numbers sizes(maps.front().getNumDims(), -1);
  for (auto [position, operand] : llvm::enumerate(operands)) {
    require(!isIndexed(position) || operand.storage, "a buffer is poison");
    for (auto [expr, size] :
         llvm::zip(maps[position].getResults(), operand.sizes)) {
      if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
        int64_t before = std::exchange(sizes[dim.getPosition()], size);
        require(before < 0 || before == size,
                "the operands of a linalg op differ in size");
      }
    }
  }
  if (!require(!llvm::is_contained(sizes, -1),
               "the interpreter does not cover these maps", State::Unsupported))
    return;
  size_t numInputs = segment(op, 0).size();
  for (Datum &output : MutableArrayRef(operands).take_back(op->getNumResults()))
    output = clone(output);

  Numbers outside = iteration;
  forEachIndex(sizes, [&](ArrayRef<int64_t> point) {
    iteration.assign(point.begin(), point.end());
    auto getElement = [&](size_t position) -> Number & {
      Numbers indices;
      for (AffineExpr expr : maps[position].getResults())
        indices.push_back(
            wrap(decide(evaluate(expr, point.size(),
                                 Results(point.begin(), point.end()))),
                 64));
      return locate(operands[position], indices);
    };
    Data arguments;
    for (auto [position, operand] : llvm::enumerate(operands))
      arguments.push_back(isIndexed(position) ? getElement(position) : operand);
    size_t position = numInputs;
    for (const Datum &element : run(op->getRegion(0), arguments))
      getElement(position++) = element.number;
  });
  iteration = outside;
  define(op->getResults(), Data(operands.begin() + numInputs, operands.end()));
}

bool Machine::runShaped(Operation *op, StringRef name) {
  Datum result;
  if (name == "linalg.generic") {
    runGeneric(op);
    return true;
  }
  if (name == "linalg.index") {
    result = Datum(iteration[op->getAttrOfType<IntegerAttr>("dim").getInt()]);
  } else if (name == "tensor.generate") {
    result = allocate(op);
    generate(op, result, nullptr);
  } else if (name == "tensor.pad") {
    Datum source = clone(values.lookup(op->getOperand(0)));
    Numbers low = mix(op, "static_low", segment(op, 1));
    Numbers shape = mix(op, "static_high", segment(op, 2));
    for (auto [size, before, inner] : llvm::zip(shape, low, source.sizes))
      if (require(size >= 0 && before >= 0 && size < 4096 && before < 4096,
                  "padding is negative or huge"))
        size += before + inner;
    result = allocate(shape);
    generate(op, result, [&](ArrayRef<int64_t> indices) {
      Numbers inner;
      for (auto [index, before, size] : llvm::zip(indices, low, source.sizes))
        if (inner.emplace_back(index - before) < 0 || inner.back() >= size)
          return false;
      locate(result, indices) = locate(source, inner);
      return true;
    });
  } else if (auto dense = op->getAttrOfType<DenseIntElementsAttr>("value");
             dense && name == "arith.constant") {
    result = allocate(op);
    for (auto [element, value] :
         llvm::zip(result.storage->elements, dense.getValues<APInt>()))
      element = value.getSExtValue();
  } else {
    return false;
  }
  define(op->getResults(), {result});
  return true;
}

} // namespace mlir::ext::test
