//===- Shaped.cpp - Tensor and memref code --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::ext::fuzz {

static StringRef getDialect(Kind kind) {
  return kind == Kind::Tensor ? "tensor" : "memref";
}

static int64_t hide(int64_t number, bool isOpen) {
  return isOpen ? ShapedType::kDynamic : number;
}

namespace {
struct Slice {
  /// Such as "[0, %v1] [2, 1] [1, 1]".
  std::string text;
  Ty type;
};
} // namespace

static Slice drawSlice(Writer &w, const Ty &whole) {
  std::array<std::vector<std::string>, 3> parts;
  Ty type = whole.withExtents({});
  Sizes layout = whole.getLayout();
  int64_t start = layout.back();
  bool isWhole = w.random.chance(20);
  for (auto [extent, outerStride] : llvm::zip(whole.extents, layout)) {
    bool isAll = isWhole || extent.size == 0 || w.random.chance(25);
    int64_t stride = isAll ? 1 : w.random.oneOf({1, 1, 1, 1, 2, -1});
    int64_t offset = isAll ? 0 : w.random.between(0, extent.size - 1);
    int64_t room =
        stride < 0 ? offset + 1 : (extent.size - offset + stride - 1) / stride;
    int64_t size =
        isAll ? extent.size : w.random.between(w.random.chance(95), room);
    std::array<bool, 3> isOpen = {w.random.chance(25), w.random.chance(25),
                                  w.random.chance(12)};
    for (auto [part, number, open] :
         llvm::zip(parts, std::array{offset, size, stride}, isOpen))
      part.push_back(w.mixed(number, open));
    start =
        addStatic(start, multiplyStatic(hide(offset, isOpen[0]), outerStride));
    if (size == 1 && !isOpen[1] && w.random.chance(40))
      continue;
    type.extents.push_back({size, isOpen[1]});
    type.layout.push_back(multiplyStatic(hide(stride, isOpen[2]), outerStride));
  }
  type.layout.push_back(start);
  if (whole.kind == Kind::Tensor)
    type.layout.clear();
  return {cat("[", list(parts[0]), "] [", list(parts[1]), "] [", list(parts[2]),
              "]"),
          type};
}

template <Kind K>
static void writeSlice(Writer &w) {
  Val source = w.find(K, 1);
  Slice slice = drawSlice(w, source.type);
  w.define(slice.type,
           K == Kind::Tensor ? "tensor.extract_slice " : "memref.subview ",
           source, slice.text, " : ", source.type, " to ", slice.type);
}

static Val castTo(Writer &w, const Val &source, const Ty &type) {
  return w.define(type, getDialect(type.kind), ".cast ", source, " : ",
                  source.type, " to ", type);
}

static Ty blur(Writer &w, Ty type) {
  if (type.kind == Kind::MemRef && w.random.chance(50)) {
    type.layout = type.getLayout();
    for (int64_t &entry : type.layout)
      entry = hide(entry, w.random.chance(50));
  }
  for (Dim &extent : type.extents)
    extent.isOpen = w.random.chance(55);
  return type;
}

template <Kind K>
static void writeCast(Writer &w) {
  Val source = w.find(K);
  castTo(w, source, blur(w, source.type));
}

static std::string spellGroups(ArrayRef<Sizes> groups) {
  return cat("[",
             list(groups.size(),
                  [&](size_t i) { return cat("[", list(groups[i]), "]"); }),
             "]");
}

template <Kind K>
static void writeCollapse(Writer &w) {
  Val source = w.find(K, 2);
  Ty type = source.type.withExtents({});
  SmallVector<Sizes> groups;
  for (auto [index, extent] : llvm::enumerate(source.type.extents)) {
    if (index == 0 || w.random.chance(35)) {
      groups.emplace_back();
      type.extents.push_back({1, false});
    }
    groups.back().push_back(static_cast<int64_t>(index));
    type.extents.back().size *= extent.size;
    type.extents.back().isOpen |= extent.isOpen;
  }
  if (!source.type.layout.empty()) {
    for (const Sizes &group : groups)
      type.layout.push_back(source.type.layout[group.back()]);
    type.layout.push_back(source.type.layout.back());
  }
  w.define(type, getDialect(K), ".collapse_shape ", source, " ",
           spellGroups(groups), " : ", source.type, " into ", type);
}

template <Kind K>
static void writeExpand(Writer &w) {
  Val source = w.find(K, 1);
  Ty type = source.type.withExtents({});
  SmallVector<Sizes> groups;
  for (auto [extent, stride] :
       llvm::zip(source.type.extents, source.type.getLayout())) {
    auto next = static_cast<int64_t>(type.rank());
    int64_t factor = w.random.oneOf({1, 2, 2, 3, 4});
    if (type.rank() > 3 || extent.size % factor != 0 || w.random.chance(25)) {
      groups.push_back({next});
      type.extents.push_back(extent);
      type.layout.push_back(stride);
      continue;
    }
    std::array<Dim, 2> pair = {
        Dim{extent.size / factor, extent.isOpen},
        Dim{factor, extent.isOpen && w.random.chance(30)}};
    if (w.random.chance(50))
      std::swap(pair[0], pair[1]);
    groups.push_back({next, next + 1});
    llvm::append_range(type.extents, pair);
    type.layout.append(
        {multiplyStatic(stride, hide(pair[1].size, pair[1].isOpen)), stride});
  }
  type.layout.push_back(source.type.getLayout().back());
  if (source.type.layout.empty())
    type.layout.clear();
  std::string sizes = list(type.rank(), [&](size_t i) {
    return w.mixed(type.extents[i].size, type.extents[i].isOpen);
  });
  w.define(type, getDialect(K), ".expand_shape ", source, " ",
           spellGroups(groups), " output_shape [", sizes, "] : ", source.type,
           " into ", type);
}

template <Kind K>
static void writeQuery(Writer &w) {
  Val source = w.find(K, 1);
  if (w.random.chance(15))
    w.define(kIndex, getDialect(K), ".rank ", source, " : ", source.type);
  else if (w.random.chance(50))
    w.define(kIndex, getDialect(K), ".dim ", source, ", ",
             w.index(static_cast<int64_t>(w.below(source.type.rank()))), " : ",
             source.type);
  else
    w.define(Ty::scalar(source.type.element),
             K == Kind::Tensor ? "tensor.extract " : "memref.load ", source,
             "[", w.indices(source.type), "] : ", source.type);
}

/// A region that gives an element for its indices.
static void writeElementBody(Writer &w, const Ty &type,
                             const Val *value = nullptr) {
  SmallVector<Val> indices;
  while (indices.size() != type.rank())
    indices.push_back(w.name(kIndex));
  w.line(
      "^element(",
      list(type.rank(), [&](size_t i) { return cat(indices[i], ": index"); }),
      "):");
  w.scope(indices, [&] {
    if (!indices.empty() && type.element == "i32" && w.random.chance(50))
      w.define(Ty::scalar("i32"), "arith.index_cast ", w.random.oneOf(indices),
               " : index to i32");
    if (!indices.empty() && type.element == "index")
      w.define(kIndex, "arith.$0 $1, $2 : index",
               {w.pick({"minsi", "maxsi"}), w.random.oneOf(indices),
                w.other(indices[0])});
    w.line("tensor.yield ", value ? *value : w.get(Ty::scalar(type.element)),
           " : ", type.element);
  });
}

/// Pads with `value` if there is one.
static Val writePadOf(Writer &w, const Val &source,
                      const Val *value = nullptr) {
  Val result = w.name(source.type);
  std::array<std::vector<std::string>, 2> sides;
  for (Dim &extent : result.type.extents)
    for (auto &side : sides) {
      int64_t amount = w.random.oneOf({0, 0, 0, 1, 2});
      bool isOpen = w.random.chance(15);
      side.push_back(w.mixed(amount, isOpen));
      extent = {extent.size + amount, extent.isOpen || isOpen};
    }
  w.line(result, " = tensor.pad ", source, w.maybe(10, " nofold"), " low[",
         list(sides[0]), "] high[", list(sides[1]), "] {");
  writeElementBody(w, source.type, value);
  w.line("} : ", source.type, " to ", result.type);
  return w.add(result);
}

static void writePad(Writer &w) {
  Val source = w.find(Kind::Tensor, 1);
  if (w.random.chance(60)) {
    writePadOf(w, source);
    return;
  }
  // Several patterns want one value in a fill and in the padding.
  Val value = w.getConstant(Ty::scalar(source.type.element));
  auto fill = [&](const Val &dest) {
    return w.define(dest.type, "linalg.fill ins(", value, " : ", value.type,
                    ") outs(", dest, " : ", dest.type, ") -> ", dest.type);
  };
  Val padded =
      writePadOf(w, w.random.chance(30) ? fill(source) : source, &value);
  if (w.random.chance(40)) {
    writePadOf(w, padded, &value);
    return;
  }
  Ty whole = padded.type;
  for (Dim &extent : whole.extents)
    extent = {2 * extent.size + 2};
  auto each = [&](auto spell) {
    return cat("[", list(whole.rank(), spell), "]");
  };
  Val dest = fill(w.get(whole));
  for (size_t count = 1 + w.below(2); count != 0; --count)
    dest =
        w.define(whole, "tensor.insert_slice ", padded, " into ", dest,
                 each([&](size_t) { return w.below(3); }), each([&](size_t i) {
                   return w.mixed(padded.type.extents[i].size,
                                  padded.type.extents[i].isOpen);
                 }),
                 each([&](size_t) { return w.random.oneOf({1, 1, 1, 2}); }),
                 " : ", padded.type, " into ", whole);
}

/// A value of `type`, which is often a cast of one that says more or less.
static Val getThroughCast(Writer &w, const Ty &type) {
  return w.random.chance(30) ? castTo(w, w.get(blur(w, type)), type)
                             : w.get(type);
}

static void writeInsertSlice(Writer &w) {
  Val dest = w.find(Kind::Tensor, 1);
  Slice slice = drawSlice(w, dest.type);
  if (w.random.chance(25))
    w.define(slice.type, "tensor.extract_slice ", w.get(dest.type), slice.text,
             " : ", dest.type, " to ", slice.type);
  std::string rest = cat(slice.text, " : ", slice.type, " into ", dest.type);
  if (w.random.chance(80)) {
    w.define(dest.type, "tensor.insert_slice ", getThroughCast(w, slice.type),
             " into ", dest, rest);
    if (w.random.chance(20))
      w.define(slice.type, "tensor.extract_slice ", w.get(dest.type),
               slice.text, " : ", dest.type, " to ", slice.type);
    return;
  }
  Val result = w.name(dest.type);
  Val shared = w.name(dest.type);
  w.line(result, " = scf.forall (", w.name(kIndex), ") in (",
         w.mixed(w.random.between(0, 2), w.random.chance(40)), ") shared_outs(",
         shared, " = ", dest, ") -> (", dest.type, ") {");
  w.scope(shared, [&] {
    Val part = getThroughCast(w, slice.type);
    w.line("scf.forall.in_parallel {\n",
           w.maybe(90, cat("tensor.parallel_insert_slice ", part, " into ",
                           shared, rest)),
           "\n}\n}");
  });
  w.add(result);
}

static void writeNewTensor(Writer &w) {
  Ty type = w.drawType(Kind::Tensor);
  Ty element = Ty::scalar(type.element);
  int64_t count = ShapedType::getNumElements(type.getSizes());
  size_t kind = w.below(4);
  if (kind == 0 && type.isStatic() && count != 0 && count <= 8) {
    w.define(type, "tensor.from_elements ",
             list(count, [&](size_t) { return w.get(element); }), " : ", type);
  } else if (kind <= 1) {
    w.define(type, "tensor.empty(", w.dynamicSizes(type), ") : ", type);
  } else if (kind == 2) {
    w.define(type, "tensor.splat ", w.get(element),
             type.isStatic() ? "" : cat("[", w.dynamicSizes(type), "]"), " : ",
             type);
  } else {
    Val result = w.name(type);
    w.line(result, " = tensor.generate ", w.dynamicSizes(type), " {");
    writeElementBody(w, type);
    w.line("} : ", type);
    w.add(result);
  }
}

ArrayRef<Recipe> getTensorRecipes() {
  constexpr Kind tensor = Kind::Tensor;
  static const Recipe recipes[] = {
      writeSlice<tensor>,
      writeSlice<tensor>,
      writeCast<tensor>,
      writeCast<tensor>,
      writeCollapse<tensor>,
      writeExpand<tensor>,
      writeQuery<tensor>,
      writePad,
      writeInsertSlice,
      writeInsertSlice,
      writeNewTensor,
      [](Writer &w) {
        Val dest = w.find(tensor);
        w.define(dest.type, "tensor.insert ",
                 w.get(Ty::scalar(dest.type.element)), " into ", dest, "[",
                 w.indices(dest.type), "] : ", dest.type);
      },
      [](Writer &w) {
        std::vector<Val> parts = {w.find(tensor, 1)};
        Ty type = parts[0].type;
        size_t dimension = w.below(type.rank());
        Dim &total = type.extents[dimension];
        while (w.random.chance(parts.size() == 1 ? 85 : 20)) {
          Ty next = parts[0].type;
          if (w.random.chance(50))
            next.extents[dimension] = w.drawExtent(tensor);
          total = {total.size + next.extents[dimension].size,
                   total.isOpen || next.extents[dimension].isOpen};
          parts.push_back(getThroughCast(w, next));
        }
        type = w.random.chance(30) ? blur(w, type) : type;
        w.define(type, "tensor.concat dim(", dimension, ") ", list(parts),
                 " : (",
                 list(parts.size(), [&](size_t i) { return parts[i].type; }),
                 ") -> ", type);
      },
      [](Writer &w) {
        Val source = w.find(tensor, 1);
        Ty type = source.type;
        for (auto [extent, from] :
             llvm::zip(type.extents, w.drawPermutation(type.rank())))
          extent = {source.type.extents[from].size, w.random.chance(60)};
        Val shape =
            w.name({tensor, "index", {{static_cast<int64_t>(type.rank())}}});
        w.line(shape, " = tensor.from_elements ",
               list(type.rank(),
                    [&](size_t i) { return w.index(type.extents[i].size); }),
               " : ", shape.type);
        w.define(type, "tensor.reshape ", source, "(", shape, ") : (",
                 source.type, ", ", shape.type, ") -> ", type);
      }};
  return recipes;
}

static void writeReinterpret(Writer &w) {
  Val source = w.find(Kind::MemRef, 1);
  std::vector<Val> metadata;
  if (w.random.chance(50)) {
    metadata.push_back(w.name(source.type.withExtents({})));
    while (metadata.size() != 2 + 2 * source.type.rank())
      metadata.push_back(w.name(kIndex));
    w.line(list(metadata), " = memref.extract_strided_metadata ", source, " : ",
           source.type, " -> ",
           list(metadata.size(), [&](size_t i) { return metadata[i].type; }));
    w.add(metadata[1 + w.below(metadata.size() - 1)]);
  }
  Ty type = source.type;
  Sizes dense =
      type.withExtents(llvm::map_to_vector(
                           type.extents, [](Dim one) { return Dim{one.size}; }))
          .getLayout();
  type.layout = dense;
  // `position` is that of the same number among the metadata.
  auto spell = [&](int64_t &stated, size_t position) {
    int64_t number = stated;
    stated = hide(number, w.random.chance(45));
    if (stated != number && !metadata.empty() && w.random.chance(70))
      return metadata[position].name;
    return w.mixed(number, stated != number);
  };
  std::string offset = spell(type.layout.back(), 1);
  std::string sizes = list(type.rank(), [&](size_t i) {
    int64_t size = type.extents[i].size;
    std::string text = spell(size, 2 + i);
    type.extents[i].isOpen = ShapedType::isDynamic(size);
    return text;
  });
  std::string strides = list(type.rank(), [&](size_t i) {
    return spell(type.layout[i], 2 + type.rank() + i);
  });
  Val base = metadata.empty() ? source : metadata.front();
  w.define(type, "memref.reinterpret_cast ", base, " to offset: [", offset,
           "], sizes: [", sizes, "], strides: [", strides, "] : ", base.type,
           " to ", type);
}

static void writeAllocation(Writer &w) {
  Ty type = w.drawType(Kind::MemRef);
  type.layout.clear();
  if (w.random.chance(25) && type.element != "index" && type.element != "i1") {
    Ty bytes{Kind::MemRef, "i8", {{2048}}};
    Val buffer = w.getArgument(bytes);
    if (w.random.chance(40))
      buffer = castTo(w, buffer, blur(w, bytes).withElement("i8"));
    w.define(type, "memref.view ", buffer, "[", w.index(w.random.oneOf({0, 8})),
             "][", w.dynamicSizes(type), "] : ", buffer.type, " to ", type);
    return;
  }
  Val buffer = w.define(
      type,
      w.random.oneOf({"memref.alloc(", "memref.alloc(", "memref.alloca("}),
      w.dynamicSizes(type), ") : ", type);
  if (w.random.chance(70))
    w.line("memref.copy ", w.getArgument(type), ", ", buffer, " : ", type,
           " to ", type);
}

ArrayRef<Recipe> getMemRefRecipes() {
  constexpr Kind memref = Kind::MemRef;
  static const Recipe recipes[] = {
      writeSlice<memref>,
      writeSlice<memref>,
      writeCast<memref>,
      writeCast<memref>,
      writeCollapse<memref>,
      writeExpand<memref>,
      writeQuery<memref>,
      writeQuery<memref>,
      writeReinterpret,
      writeAllocation,
      [](Writer &w) {
        Val target = w.find(memref);
        Val value = w.get(Ty::scalar(target.type.element));
        std::string place = cat(target, "[", w.indices(target.type), "] : ");
        if (w.random.chance(75) || value.type.element == "index")
          return w.line(w.random.oneOf({"memref", "affine"}), ".store ", value,
                        ", ", place, target.type);
        w.define(value.type, "memref.atomic_rmw ",
                 value.type.isFloat() ? "addf " : "maxs ", value, ", ", place,
                 "(", value.type, ", ", target.type, ") -> ", value.type);
      },
      [](Writer &w) {
        Val first = w.find(memref);
        Val second = getThroughCast(w, blur(w, first.type));
        if (w.random.chance(50))
          std::swap(first, second);
        w.line("memref.copy ", first, ", ", second, " : ", first.type, " to ",
               second.type);
      },
      [](Writer &w) {
        Val source = w.find(memref, 1);
        Ty type = source.type;
        Sizes order = w.drawPermutation(type.rank());
        type.layout = source.type.getLayout();
        for (auto [to, from] : llvm::enumerate(order)) {
          type.extents[to] = source.type.extents[from];
          type.layout[to] = source.type.getLayout()[from];
        }
        w.define(
            type, "memref.transpose ", source, " (",
            list(type.rank(), [](size_t i) { return cat("d", i); }), ") -> (",
            list(type.rank(), [&](size_t i) { return cat("d", order[i]); }),
            ") : ", source.type, " to ", type);
      },
      [](Writer &w) {
        bool isGuarded = w.random.chance(50);
        w.line(isGuarded ? cat("scf.if ", w.get(kBool), " {\n") : "",
               "memref.alloca_scope {");
        w.scope({}, [&] {
          writeAllocation(w);
          w.write(w.isDeep() ? 0 : 1);
          w.observe(w.find(memref));
        });
        w.line(isGuarded ? "}\n}" : "}");
      }};
  return recipes;
}

} // namespace mlir::ext::fuzz
