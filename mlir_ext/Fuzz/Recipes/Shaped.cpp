//===- Shaped.cpp - Tensor and memref code --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::ext::detail {
using Kind = Form::Kind;

static const Form kIndex = Form::scalar("index");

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
  Form form;
};
} // namespace

static Slice drawSlice(Writer &w, const Form &whole) {
  std::array<std::vector<std::string>, 3> parts;
  Form form = whole.withExtents({});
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
    form.extents.push_back({size, isOpen[1]});
    form.layout.push_back(multiplyStatic(hide(stride, isOpen[2]), outerStride));
  }
  form.layout.push_back(start);
  if (whole.kind == Kind::Tensor)
    form.layout.clear();
  return {cat("[", list(parts[0]), "] [", list(parts[1]), "] [", list(parts[2]),
              "]"),
          form};
}

template <Kind K>
static void writeSlice(Writer &w) {
  Term source = w.find(K, 1);
  Slice slice = drawSlice(w, source.form);
  w.define(slice.form,
           K == Kind::Tensor ? "tensor.extract_slice " : "memref.subview ",
           source, slice.text, " : ", source.form, " to ", slice.form);
}

static Term castTo(Writer &w, const Term &source, const Form &form) {
  return w.define(form, getDialect(form.kind), ".cast ", source, " : ",
                  source.form, " to ", form);
}

static Form blur(Writer &w, Form form) {
  if (form.kind == Kind::MemRef && w.random.chance(50)) {
    form.layout = form.getLayout();
    for (int64_t &entry : form.layout)
      entry = hide(entry, w.random.chance(50));
  }
  for (FormExtent &extent : form.extents)
    extent.isOpen = w.random.chance(55);
  return form;
}

template <Kind K>
static void writeCast(Writer &w) {
  Term source = w.find(K);
  castTo(w, source, blur(w, source.form));
}

static std::string spellGroups(ArrayRef<Sizes> groups) {
  return cat("[",
             list(groups.size(),
                  [&](size_t i) { return cat("[", list(groups[i]), "]"); }),
             "]");
}

template <Kind K>
static void writeCollapse(Writer &w) {
  Term source = w.find(K, 2);
  Form form = source.form.withExtents({});
  SmallVector<Sizes> groups;
  for (auto [index, extent] : llvm::enumerate(source.form.extents)) {
    if (index == 0 || w.random.chance(35)) {
      groups.emplace_back();
      form.extents.push_back({1, false});
    }
    groups.back().push_back(static_cast<int64_t>(index));
    form.extents.back().size *= extent.size;
    form.extents.back().isOpen |= extent.isOpen;
  }
  if (!source.form.layout.empty()) {
    for (const Sizes &group : groups)
      form.layout.push_back(source.form.layout[group.back()]);
    form.layout.push_back(source.form.layout.back());
  }
  w.define(form, getDialect(K), ".collapse_shape ", source, " ",
           spellGroups(groups), " : ", source.form, " into ", form);
}

template <Kind K>
static void writeExpand(Writer &w) {
  Term source = w.find(K, 1);
  Form form = source.form.withExtents({});
  SmallVector<Sizes> groups;
  for (auto [extent, stride] :
       llvm::zip(source.form.extents, source.form.getLayout())) {
    auto next = static_cast<int64_t>(form.rank());
    int64_t factor = w.random.oneOf({1, 2, 2, 3, 4});
    if (form.rank() > 3 || extent.size % factor != 0 || w.random.chance(25)) {
      groups.push_back({next});
      form.extents.push_back(extent);
      form.layout.push_back(stride);
      continue;
    }
    std::array<FormExtent, 2> pair = {
        FormExtent{extent.size / factor, extent.isOpen},
        FormExtent{factor, extent.isOpen && w.random.chance(30)}};
    if (w.random.chance(50))
      std::swap(pair[0], pair[1]);
    groups.push_back({next, next + 1});
    llvm::append_range(form.extents, pair);
    form.layout.append(
        {multiplyStatic(stride, hide(pair[1].size, pair[1].isOpen)), stride});
  }
  form.layout.push_back(source.form.getLayout().back());
  if (source.form.layout.empty())
    form.layout.clear();
  std::string sizes = list(form.rank(), [&](size_t i) {
    return w.mixed(form.extents[i].size, form.extents[i].isOpen);
  });
  w.define(form, getDialect(K), ".expand_shape ", source, " ",
           spellGroups(groups), " output_shape [", sizes, "] : ", source.form,
           " into ", form);
}

template <Kind K>
static void writeQuery(Writer &w) {
  Term source = w.find(K, 1);
  if (w.random.chance(5))
    w.define(kIndex, getDialect(K), ".rank ", source, " : ", source.form);
  else if (w.random.chance(50))
    w.define(kIndex, getDialect(K), ".dim ", source, ", ",
             w.index(static_cast<int64_t>(w.below(source.form.rank()))), " : ",
             source.form);
  else
    w.define(Form::scalar(source.form.element),
             K == Kind::Tensor ? "tensor.extract " : "memref.load ", source,
             "[", w.indices(source.form), "] : ", source.form);
}

/// A region that gives an element for its indices.
static void writeElementBody(Writer &w, const Form &form,
                             const Term *value = nullptr) {
  SmallVector<Term> indices;
  while (indices.size() != form.rank())
    indices.push_back(w.name(kIndex));
  w.line(
      "^element(",
      list(form.rank(), [&](size_t i) { return cat(indices[i], ": index"); }),
      "):");
  w.scope(indices, [&] {
    if (!indices.empty() && form.element == "i32" && w.random.chance(50))
      w.define(Form::scalar("i32"), "arith.index_cast ",
               w.random.oneOf(indices), " : index to i32");
    w.line("tensor.yield ", value ? *value : w.get(Form::scalar(form.element)),
           " : ", form.element);
  });
}

/// Pads with `value` if there is one.
static Term writePadOf(Writer &w, const Term &source,
                       const Term *value = nullptr) {
  Term result = w.name(source.form);
  std::array<std::vector<std::string>, 2> sides;
  for (FormExtent &extent : result.form.extents)
    for (auto &side : sides) {
      int64_t amount = w.random.oneOf({0, 0, 0, 1, 2});
      bool isOpen = w.random.chance(15);
      side.push_back(w.mixed(amount, isOpen));
      extent = {extent.size + amount, extent.isOpen || isOpen};
    }
  w.line(result, " = tensor.pad ", source, w.maybe(10, " nofold"), " low[",
         list(sides[0]), "] high[", list(sides[1]), "] {");
  writeElementBody(w, source.form, value);
  w.line("} : ", source.form, " to ", result.form);
  return w.add(result);
}

static void writePad(Writer &w) {
  Term source = w.find(Kind::Tensor, 1);
  if (w.random.chance(60)) {
    writePadOf(w, source);
    return;
  }
  // Several patterns want one value in a fill and in the padding.
  Term value = w.getConstant(Form::scalar(source.form.element));
  auto fill = [&](const Term &dest) {
    return w.define(dest.form, "linalg.fill ins(", value, " : ", value.form,
                    ") outs(", dest, " : ", dest.form, ") -> ", dest.form);
  };
  Term padded =
      writePadOf(w, w.random.chance(30) ? fill(source) : source, &value);
  if (w.random.chance(40)) {
    writePadOf(w, padded, &value);
    return;
  }
  Form whole = padded.form;
  for (FormExtent &extent : whole.extents)
    extent = {2 * extent.size + 2};
  auto each = [&](auto spell) {
    return cat("[", list(whole.rank(), spell), "]");
  };
  Term dest = fill(w.get(whole));
  for (size_t count = 1 + w.below(2); count != 0; --count)
    dest =
        w.define(whole, "tensor.insert_slice ", padded, " into ", dest,
                 each([&](size_t) { return w.below(3); }), each([&](size_t i) {
                   return w.mixed(padded.form.extents[i].size,
                                  padded.form.extents[i].isOpen);
                 }),
                 each([&](size_t) { return w.random.oneOf({1, 1, 1, 2}); }),
                 " : ", padded.form, " into ", whole);
}

/// A value of `form`, which is often a cast of one that says more or less.
static Term getThroughCast(Writer &w, const Form &form) {
  return w.random.chance(30) ? castTo(w, w.get(blur(w, form)), form)
                             : w.get(form);
}

static void writeInsertSlice(Writer &w) {
  Term dest = w.find(Kind::Tensor, 1);
  Slice slice = drawSlice(w, dest.form);
  if (w.random.chance(25))
    w.define(slice.form, "tensor.extract_slice ", w.get(dest.form), slice.text,
             " : ", dest.form, " to ", slice.form);
  std::string rest = cat(slice.text, " : ", slice.form, " into ", dest.form);
  if (w.random.chance(80)) {
    w.define(dest.form, "tensor.insert_slice ", getThroughCast(w, slice.form),
             " into ", dest, rest);
    if (w.random.chance(20))
      w.define(slice.form, "tensor.extract_slice ", w.get(dest.form),
               slice.text, " : ", dest.form, " to ", slice.form);
    return;
  }
  Term result = w.name(dest.form);
  Term shared = w.name(dest.form);
  w.line(result, " = scf.forall (", w.name(kIndex), ") in (",
         w.mixed(w.random.between(0, 2), w.random.chance(40)), ") shared_outs(",
         shared, " = ", dest, ") -> (", dest.form, ") {");
  w.scope(shared, [&] {
    Term part = getThroughCast(w, slice.form);
    w.line("scf.forall.in_parallel {\n",
           w.maybe(90, cat("tensor.parallel_insert_slice ", part, " into ",
                           shared, rest)),
           "\n}\n}");
  });
  w.add(result);
}

static void writeNewTensor(Writer &w) {
  Form form = w.drawForm(Kind::Tensor);
  Form element = Form::scalar(form.element);
  int64_t count = ShapedType::getNumElements(form.getSizes());
  size_t kind = w.below(4);
  if (kind == 0 && form.isStatic() && count != 0 && count <= 8) {
    w.define(form, "tensor.from_elements ",
             list(count, [&](size_t) { return w.get(element); }), " : ", form);
  } else if (kind <= 1) {
    w.define(form, "tensor.empty(", w.dynamicSizes(form), ") : ", form);
  } else if (kind == 2) {
    w.define(form, "tensor.splat ", w.get(element),
             form.isStatic() ? "" : cat("[", w.dynamicSizes(form), "]"), " : ",
             form);
  } else {
    Term result = w.name(form);
    w.line(result, " = tensor.generate ", w.dynamicSizes(form), " {");
    writeElementBody(w, form);
    w.line("} : ", form);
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
        Term dest = w.find(tensor);
        w.define(dest.form, "tensor.insert ",
                 w.get(Form::scalar(dest.form.element)), " into ", dest, "[",
                 w.indices(dest.form), "] : ", dest.form);
      },
      [](Writer &w) {
        std::vector<Term> parts = {w.find(tensor, 1)};
        Form form = parts[0].form;
        size_t dimension = w.below(form.rank());
        FormExtent &total = form.extents[dimension];
        while (w.random.chance(parts.size() == 1 ? 85 : 20)) {
          Form next = parts[0].form;
          if (w.random.chance(50))
            next.extents[dimension] = w.drawExtent(tensor);
          total = {total.size + next.extents[dimension].size,
                   total.isOpen || next.extents[dimension].isOpen};
          parts.push_back(getThroughCast(w, next));
        }
        form = w.random.chance(30) ? blur(w, form) : form;
        w.define(form, "tensor.concat dim(", dimension, ") ", list(parts),
                 " : (",
                 list(parts.size(), [&](size_t i) { return parts[i].form; }),
                 ") -> ", form);
      },
      [](Writer &w) {
        Term source = w.find(tensor, 1);
        Form form = source.form;
        for (auto [extent, from] :
             llvm::zip(form.extents, w.drawPermutation(form.rank())))
          extent = {source.form.extents[from].size, w.random.chance(60)};
        Term shape =
            w.name({tensor, "index", {{static_cast<int64_t>(form.rank())}}});
        w.line(shape, " = tensor.from_elements ",
               list(form.rank(),
                    [&](size_t i) { return w.index(form.extents[i].size); }),
               " : ", shape.form);
        w.define(form, "tensor.reshape ", source, "(", shape, ") : (",
                 source.form, ", ", shape.form, ") -> ", form);
      }};
  return recipes;
}

static void writeReinterpret(Writer &w) {
  Term source = w.find(Kind::MemRef, 1);
  std::vector<Term> metadata;
  if (w.random.chance(50)) {
    metadata.push_back(w.name(source.form.withExtents({})));
    while (metadata.size() != 2 + 2 * source.form.rank())
      metadata.push_back(w.name(kIndex));
    w.line(list(metadata), " = memref.extract_strided_metadata ", source, " : ",
           source.form, " -> ",
           list(metadata.size(), [&](size_t i) { return metadata[i].form; }));
    w.add(metadata[1 + w.below(metadata.size() - 1)]);
  }
  Form form = source.form;
  Sizes dense =
      form.withExtents(llvm::map_to_vector(
                           form.extents,
                           [](FormExtent one) { return FormExtent{one.size}; }))
          .getLayout();
  form.layout = dense;
  // `position` is that of the same number among the metadata.
  auto spell = [&](int64_t &stated, size_t position) {
    int64_t number = stated;
    stated = hide(number, w.random.chance(45));
    if (stated != number && !metadata.empty() && w.random.chance(70))
      return metadata[position].name;
    return w.mixed(number, stated != number);
  };
  std::string offset = spell(form.layout.back(), 1);
  std::string sizes = list(form.rank(), [&](size_t i) {
    int64_t size = form.extents[i].size;
    std::string text = spell(size, 2 + i);
    form.extents[i].isOpen = ShapedType::isDynamic(size);
    return text;
  });
  std::string strides = list(form.rank(), [&](size_t i) {
    return spell(form.layout[i], 2 + form.rank() + i);
  });
  Term base = metadata.empty() ? source : metadata.front();
  w.define(form, "memref.reinterpret_cast ", base, " to offset: [", offset,
           "], sizes: [", sizes, "], strides: [", strides, "] : ", base.form,
           " to ", form);
}

static void writeAllocation(Writer &w) {
  Form form = w.drawForm(Kind::MemRef);
  form.layout.clear();
  if (w.random.chance(25) && form.element != "index" && form.element != "i1") {
    Form bytes{Kind::MemRef, "i8", {{2048}}};
    Term buffer = w.getArgument(bytes);
    if (w.random.chance(40))
      buffer = castTo(w, buffer, blur(w, bytes).withElement("i8"));
    w.define(form, "memref.view ", buffer, "[", w.index(w.random.oneOf({0, 8})),
             "][", w.dynamicSizes(form), "] : ", buffer.form, " to ", form);
    return;
  }
  Term buffer = w.define(
      form,
      w.random.oneOf({"memref.alloc(", "memref.alloc(", "memref.alloca("}),
      w.dynamicSizes(form), ") : ", form);
  if (w.random.chance(70))
    w.line("memref.copy ", w.getArgument(form), ", ", buffer, " : ", form,
           " to ", form);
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
        Term target = w.find(memref);
        Term value = w.get(Form::scalar(target.form.element));
        std::string place = cat(target, "[", w.indices(target.form), "] : ");
        if (w.random.chance(75) || value.form.element == "index")
          return w.line(w.random.oneOf({"memref", "affine"}), ".store ", value,
                        ", ", place, target.form);
        w.define(value.form, "memref.atomic_rmw ",
                 value.form.isFloat() ? "addf " : "maxs ", value, ", ", place,
                 "(", value.form, ", ", target.form, ") -> ", value.form);
      },
      [](Writer &w) {
        Term first = w.find(memref);
        Term second = getThroughCast(w, blur(w, first.form));
        if (w.random.chance(50))
          std::swap(first, second);
        w.line("memref.copy ", first, ", ", second, " : ", first.form, " to ",
               second.form);
      },
      [](Writer &w) {
        Term source = w.find(memref, 1);
        Form form = source.form;
        Sizes order = w.drawPermutation(form.rank());
        form.layout = source.form.getLayout();
        for (auto [to, from] : llvm::enumerate(order)) {
          form.extents[to] = source.form.extents[from];
          form.layout[to] = source.form.getLayout()[from];
        }
        w.define(
            form, "memref.transpose ", source, " (",
            list(form.rank(), [](size_t i) { return cat("d", i); }), ") -> (",
            list(form.rank(), [&](size_t i) { return cat("d", order[i]); }),
            ") : ", source.form, " to ", form);
      },
      [](Writer &w) {
        bool isGuarded = w.random.chance(50);
        w.line(isGuarded ? cat("scf.if ", w.get(Form::scalar("i1")), " {\n")
                         : "",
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

} // namespace mlir::ext::detail
