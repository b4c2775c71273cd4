//===- MachineMemory.cpp - Interprets memrefs and tensors -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Machine.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::ext::test {

Datum Datum::allocate(ArrayRef<int64_t> shape) {
  Datum view;
  view.sizes.assign(shape.begin(), shape.end());
  int64_t count = 1;
  for (int64_t size : llvm::reverse(shape)) {
    view.strides.insert(view.strides.begin(), count);
    count *= size;
  }
  view.storage = std::make_shared<Storage>(count);
  return view;
}

/// Calls `visit` with the indices of each element, the last one fastest.
static void forEachIndex(ArrayRef<int64_t> sizes,
                         function_ref<void(ArrayRef<int64_t>)> visit) {
  if (llvm::is_contained(sizes, 0))
    return;
  Numbers indices(sizes.size());
  for (size_t carry = 1; carry != 0;) {
    visit(indices);
    for (carry = sizes.size();
         carry != 0 && ++indices[carry - 1] == sizes[carry - 1];)
      indices[--carry] = 0;
  }
}

std::optional<int64_t> &Machine::locate(const Datum &view,
                                        ArrayRef<int64_t> indices) {
  int64_t position = view.offset;
  for (auto [index, size, stride] :
       llvm::zip(indices, view.sizes, view.strides))
    if (require(index >= 0 && index < size, "an access is out of bounds"))
      position += index * stride;
  if (!require(view.storage && position < Exact{view.storage->size()},
               "it accesses freed memory"))
    return nowhere;
  return (*view.storage)[position];
}

void Machine::observe(const Datum &datum) {
  if (!datum.storage)
    return observations.push_back(datum.number);
  forEachIndex(datum.sizes, [&](ArrayRef<int64_t> indices) {
    observations.push_back(locate(datum, indices));
  });
}

void Machine::copy(const Datum &from, const Datum &to) {
  if (require(from.sizes == to.sizes, "the shapes of a copy differ"))
    forEachIndex(from.sizes, [&](ArrayRef<int64_t> indices) {
      locate(to, indices) = locate(from, indices);
    });
}

Datum Machine::slice(Operation *op, const Datum &source, unsigned firstSegment,
                     Type result) {
  Numbers offsets = mix(op, "static_offsets", segment(op, firstSegment));
  Numbers sizes = mix(op, "static_sizes", segment(op, firstSegment + 1));
  Numbers strides = mix(op, "static_strides", segment(op, firstSegment + 2));
  Datum view = source;
  require(Exact{sizes.size()} == cast<ShapedType>(result).getRank(),
          "a slice drops a dimension");
  for (size_t i = 0; i != sizes.size() && isRunning(); ++i) {
    require(sizes[i] >= 0 && offsets[i] >= 0 && strides[i] > 0 &&
                offsets[i] + Exact{sizes[i] - 1} * strides[i] < source.sizes[i],
            "a slice is out of bounds");
    view.offset += offsets[i] * source.strides[i];
    view.sizes[i] = sizes[i];
    view.strides[i] *= strides[i];
  }
  return isRunning() ? view : source;
}

void Machine::runDma(Operation *op) {
  ValueRange operands = op->getOperands();
  auto getStart = [&](StringRef map) {
    Datum view = values.lookup(operands.front());
    operands = operands.drop_front();
    std::optional<int64_t> &first = locate(view, consume(op, map, operands));
    view.offset = isRunning() ? &first - view.storage->data() : 0;
    view.sizes = view.strides = {};
    return view;
  };
  auto getSpace = [&] {
    return cast<MemRefType>(operands.front().getType()).getMemorySpaceAsInt();
  };
  unsigned sourceSpace = getSpace();
  Datum from = getStart("src_map");
  bool isSourceStrided = sourceSpace < getSpace();
  Datum to = getStart("dst_map");
  getStart("tag_map");
  Numbers counts = numbers(operands);
  int64_t run = counts.size() == 3 ? counts[2] : counts[0];
  int64_t gap = counts.size() == 3 ? counts[1] - run : 0;
  for (int64_t i = 1; i <= counts[0] && isRunning();
       ++i, ++from.offset, ++to.offset) {
    locate(to, {}) = locate(from, {});
    if (i % run == 0)
      (isSourceStrided ? from : to).offset += gap;
  }
}

bool Machine::runMemory(Operation *op, StringRef fullName) {
  auto [dialect, name] = fullName.split('.');
  if (dialect != "memref" && dialect != "tensor" && dialect != "affine")
    return false;
  ValueRange operands = op->getOperands();
  Data in = get(operands);
  auto getIndices = [&, isAffine = dialect == "affine"](ValueRange rest) {
    return isAffine ? consume(op, "map", rest) : numbers(rest);
  };
  auto clone = [&](const Datum &tensor) {
    Datum fresh = Datum::allocate(tensor.sizes);
    copy(tensor, fresh);
    return fresh;
  };
  Datum result;
  if (name == "load" || name == "extract") {
    result = locate(in[0], getIndices(operands.drop_front()));
  } else if (name == "store") {
    locate(in[1], getIndices(operands.drop_front(2))) = in[0].number;
  } else if (name == "alloc" || name == "alloca" || name == "empty") {
    Numbers shape(cast<ShapedType>(op->getResult(0).getType()).getShape());
    unsigned next = 0;
    for (int64_t &size : llvm::make_filter_range(shape, ShapedType::isDynamic))
      size = number(operands[next++]);
    if (require(
            llvm::all_of(shape, [](int64_t n) { return n >= 0 && n < 4096; }),
            "a size is negative or huge"))
      result = Datum::allocate(shape);
  } else if (name == "dealloc") {
    in[0].storage->clear();
  } else if (name == "dim") {
    result = Datum(in[0].sizes[number(operands[1])]);
  } else if (name == "cast") {
    result = in[0];
    for (auto [size, stated] :
         llvm::zip(result.sizes,
                   cast<ShapedType>(op->getResult(0).getType()).getShape()))
      require(ShapedType::isDynamic(stated) || size == stated,
              "a cast is wrong");
  } else if (name == "copy") {
    copy(in[0], in[1]);
  } else if (name == "subview" || name == "extract_slice") {
    result = slice(op, in[0], 1, op->getResult(0).getType());
  } else if (name == "insert_slice") {
    result = clone(in[1]);
    copy(in[0], slice(op, result, 2, operands[0].getType()));
  } else if (name == "dma_start") {
    runDma(op);
  } else if (name != "dma_wait") {
    return false;
  }
  define(op->getResults(), {result});
  return true;
}

} // namespace mlir::ext::test
