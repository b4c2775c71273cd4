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
  view.storage = std::make_shared<Storage>();
  view.storage->elements.resize(count);
  return view;
}

Datum Machine::allocate(ArrayRef<int64_t> shape) {
  // A rewrite may enlarge a buffer.
  double room = role == Role::Original ? 1 << 18 : 1 << 22;
  for (int64_t size : shape) {
    require(size >= 0, "a size is negative");
    room /= static_cast<double>(std::max<int64_t>(size, 1));
  }
  require(room >= 1, "a buffer is huge", State::OutOfMemory);
  return Datum::allocate(isRunning() ? Numbers(shape) : Numbers(shape.size()));
}

/// For an op whose operands are the dynamic sizes of its result.
Datum Machine::allocate(Operation *op) {
  Numbers shape(cast<ShapedType>(op->getResult(0).getType()).getShape());
  unsigned next = 0;
  for (int64_t &size : llvm::make_filter_range(shape, ShapedType::isDynamic))
    size = number(op->getOperand(next++));
  return allocate(shape);
}

Datum Machine::clone(const Datum &view) {
  require(view.storage != nullptr, "a buffer is poison");
  Datum fresh = Datum::allocate(view.sizes);
  copy(view, fresh);
  return fresh;
}

void forEachIndex(ArrayRef<int64_t> sizes,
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

Number &Machine::locate(const Datum &view, ArrayRef<int64_t> indices) {
  int64_t position = view.offset;
  for (auto [index, size, stride] :
       llvm::zip(indices, view.sizes, view.strides))
    if (require(index >= 0 && index < size, "an access is out of bounds"))
      position += index * stride;
  if (!require(view.storage && !view.storage->isFreed &&
                   position < Exact{view.storage->elements.size()},
               "it accesses freed memory"))
    return nowhere;
  return view.storage->elements[position];
}

void Machine::observe(const Datum &datum) {
  if (!datum.storage)
    return observations.push_back({datum.number});
  // The rank keeps one poison element apart from a poison tensor.
  Observation &seen = observations.emplace_back(1, Number(datum.sizes.size()));
  llvm::append_range(seen, datum.sizes);
  forEachIndex(datum.sizes, [&](ArrayRef<int64_t> indices) {
    seen.push_back(locate(datum, indices));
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
  ArrayRef<int64_t> stated =
      op->getAttrOfType<DenseI64ArrayAttr>("static_sizes");
  ArrayRef<int64_t> wanted = cast<ShapedType>(result).getShape();
  Datum view = source;
  view.sizes = view.strides = {};
  require(source.storage != nullptr, "a buffer is poison");
  for (size_t i = 0; i != sizes.size() && isRunning(); ++i) {
    if (!require(sizes[i] >= 0 && offsets[i] >= 0 && strides[i] > 0 &&
                     offsets[i] + Exact{sizes[i] - 1} * strides[i] <
                         source.sizes[i],
                 "a slice is out of bounds"))
      break;
    view.offset += offsets[i] * source.strides[i];
    bool isDropped = stated[i] == 1 && wanted.size() < sizes.size() - i &&
                     (wanted.empty() || wanted.front() != 1);
    if (isDropped)
      continue;
    view.sizes.push_back(sizes[i]);
    view.strides.push_back(source.strides[i] * strides[i]);
    wanted = wanted.drop_front();
  }
  return isRunning() ? view : source;
}

/// The dimensions of a group are taken to be contiguous.
Datum Machine::reshape(Operation *op, const Datum &source, bool expands) {
  Datum view = source;
  Numbers split =
      expands ? mix(op, "static_output_shape", op->getOperands().drop_front())
              : Numbers(ArrayRef(source.sizes));
  auto groups = op->getAttrOfType<ArrayAttr>("reassociation");
  view.sizes.assign(expands ? split.size() : groups.size(), 1);
  view.strides = view.sizes;
  for (auto [whole, group] : llvm::enumerate(groups.getAsRange<ArrayAttr>())) {
    int64_t product = 1;
    for (Attribute member : llvm::reverse(group)) {
      int64_t part = cast<IntegerAttr>(member).getInt();
      if (!require(split[part] >= 0 && split[part] < 4096,
                   "a size is negative or huge"))
        return source;
      if (expands) {
        view.sizes[part] = split[part];
        view.strides[part] = source.strides[whole] * product;
      } else if (product == 1) {
        view.strides[whole] = source.strides[part];
      }
      product *= split[part];
    }
    if (expands)
      require(product == source.sizes[whole], "a reshape changes the size");
    else
      view.sizes[whole] = product;
  }
  return view;
}

void Machine::runDma(Operation *op) {
  ValueRange operands = op->getOperands();
  auto getStart = [&](StringRef map) {
    Datum view = values.lookup(operands.front());
    operands = operands.drop_front();
    Number &first = locate(view, consumeIndices(op, map, operands));
    view.offset = isRunning() ? &first - view.storage->elements.data() : 0;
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
    return isAffine ? consumeIndices(op, "map", rest) : numbers(rest);
  };
  for (auto [operand, datum] : llvm::zip(operands, in))
    if (isa<ShapedType>(operand.getType()) &&
        !require(datum.storage != nullptr, "a buffer is poison"))
      return true;
  Datum result;
  if (name == "load" || name == "extract") {
    result = locate(in[0], getIndices(operands.drop_front()));
  } else if (name == "store") {
    locate(in[1], getIndices(operands.drop_front(2))) = in[0].number;
  } else if (name == "insert") {
    result = clone(in[1]);
    locate(result, getIndices(operands.drop_front(2))) = in[0].number;
  } else if (name == "vector_load" || name == "vector_store") {
    bool stores = name == "vector_store";
    result = stores ? in[0] : allocate(op);
    Numbers start = getIndices(operands.drop_front(stores + 1));
    forEachIndex(result.sizes, [&](ArrayRef<int64_t> lane) {
      Numbers indices = start;
      for (auto [index, offset] :
           llvm::zip(llvm::reverse(indices), llvm::reverse(lane)))
        index = wrap(Exact{index} + offset, 64);
      if (stores)
        locate(in[1], indices) = locate(result, lane);
      else
        locate(result, lane) = locate(in[0], indices);
    });
  } else if (name == "prefetch") {
    getIndices(operands.drop_front());
  } else if (name == "alloc" || name == "alloca" || name == "empty") {
    result = allocate(op);
    if (name == "alloca")
      stack.push_back(result.storage);
  } else if (name == "dealloc") {
    require(!std::exchange(in[0].storage->isFreed, true),
            "it frees a buffer twice");
  } else if (name == "rank") {
    result = Datum(in[0].sizes.size());
  } else if (name == "dim") {
    auto position = static_cast<size_t>(number(operands[1]));
    if (require(position < in[0].sizes.size(), "a dimension does not exist"))
      result = Datum(in[0].sizes[position]);
  } else if (name == "expand_shape" || name == "collapse_shape") {
    result = reshape(op, dialect == "tensor" ? clone(in[0]) : in[0],
                     name == "expand_shape");
  } else if (name == "cast") {
    result = in[0];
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
  if (op->getNumResults() == 0)
    return true;
  if (auto type = dyn_cast<ShapedType>(op->getResult(0).getType());
      type && type.hasRank())
    for (auto [size, stated] : llvm::zip(result.sizes, type.getShape()))
      require(ShapedType::isDynamic(stated) || size == stated,
              "a shape differs from its type");
  define(op->getResults(), {result});
  return true;
}

} // namespace mlir::ext::test
