//===- Vector.cpp - Vector code -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::ext::detail {
using Kind = Form::Kind;

static Term findVector(Writer &w, size_t leastRank = 0) {
  return w.find(Kind::Vector, leastRank);
}

/// What is left of `form` without its first `count` dimensions.
static Form dropLeading(const Form &form, size_t count) {
  return count == form.rank()
             ? Form::scalar(form.element)
             : form.withExtents(ArrayRef(form.extents).drop_front(count));
}

static std::string drawPosition(Writer &w, const Form &form, size_t count) {
  return list(count, [&](size_t i) {
    return w.mixed(
        w.random.chance(2) ? -1 : w.random.between(0, form.extents[i].size - 1),
        w.random.chance(15));
  });
}

static Term makeMask(Writer &w, const Form &like) {
  Form form = like.withElement("i1");
  if (form.rank() == 0 || w.random.chance(35))
    return w.get(form);
  bool isConstant = w.random.chance(45);
  int64_t kind = w.random.between(0, 5);
  std::string bounds = list(form.rank(), [&](size_t i) {
    auto [size, isScalable] = form.extents[i];
    int64_t bound = kind == 0                 ? 0
                    : kind <= 2 || isScalable ? size
                                              : w.random.between(1, size);
    return w.mixed(bound + (isConstant ? 0 : w.random.oneOf({0, 0, 0, 1, -1})),
                   !isConstant);
  });
  Term mask = w.name(form);
  w.line(mask,
         isConstant ? cat(" = vector.constant_mask [", bounds, "]")
                    : " = vector.create_mask " + bounds,
         " : ", form);
  return mask;
}

/// Writes `op`, which gives `result` unless that is null, often in a
/// vector.mask.
static void writeMaskable(Writer &w, const Form &lanes, const Form *result,
                          std::string op) {
  if (lanes.rank() != 0 && w.random.chance(25)) {
    Term mask = makeMask(w, lanes);
    op = cat("vector.mask ", mask, " { ", op, " } : ", mask.form,
             result ? cat(" -> ", *result) : "");
  }
  if (result)
    w.define(*result, op);
  else
    w.line(op);
}

static void writeBroadcast(Writer &w) {
  Term source =
      w.random.chance(30) ? w.get(Form::scalar(w.element)) : findVector(w);
  Form form = source.form.withKind(Kind::Vector);
  for (FormExtent &extent : form.extents)
    if (extent.size == 1 && !extent.isOpen && w.random.chance(50))
      extent = w.drawExtent(Kind::Vector);
  while (form.rank() < 4 && w.random.chance(form.rank() == 0 ? 90 : 50))
    form.extents.insert(form.extents.begin(), w.drawExtent(Kind::Vector));
  w.define(form, "vector.broadcast ", source, " : ", source.form, " to ", form);
}

static void writeShapeCast(Writer &w) {
  Term source = findVector(w);
  Form form = source.form.withExtents({});
  for (FormExtent extent : source.form.extents) {
    size_t kind = w.below(6);
    if (kind == 0 && extent.size == 1 && !extent.isOpen)
      continue;
    if (kind <= 1 && form.rank() != 0 &&
        !(extent.isOpen && form.extents.back().isOpen)) {
      form.extents.back() = {form.extents.back().size * extent.size,
                             form.extents.back().isOpen || extent.isOpen};
      continue;
    }
    int64_t factor = kind == 2 ? 1 : kind == 3 ? 2 : 0;
    if (factor != 0 && extent.size % factor == 0 && form.rank() < 3) {
      form.extents.push_back({factor});
      extent.size /= factor;
    }
    form.extents.push_back(extent);
  }
  if (form.rank() < 4 && w.random.chance(20))
    form.extents.push_back({1});
  if (w.random.chance(10))
    std::reverse(form.extents.begin(), form.extents.end());
  w.define(form, "vector.shape_cast ", source, " : ", source.form, " to ",
           form);
}

static void writeExtract(Writer &w) {
  Term source = findVector(w);
  size_t count = w.random.chance(40) ? source.form.rank()
                                     : w.below(source.form.rank() + 1);
  Form form = dropLeading(source.form, count);
  w.define(form, "vector.extract ", source, "[",
           drawPosition(w, source.form, count), "] : ", form, " from ",
           source.form);
}

static void writeInsert(Writer &w) {
  Term dest = findVector(w);
  size_t count =
      w.random.chance(40) ? dest.form.rank() : w.below(dest.form.rank() + 1);
  Form part = dropLeading(dest.form, count);
  for (size_t left = 1 + w.below(3); left != 0; --left)
    dest = w.define(dest.form, "vector.insert ", w.get(part), ", ", dest, "[",
                    drawPosition(w, dest.form, count), "] : ", part, " into ",
                    dest.form);
}

/// Shrinks the dimensions of `form` from `first` up to `end`, and gives
/// offsets.
static Sizes drawBlock(Writer &w, Form &form, size_t first, size_t end) {
  Sizes offsets;
  for (size_t i = 0; i != end; ++i) {
    FormExtent &extent = form.extents[i];
    bool isWhole = i >= first && (extent.isOpen || w.random.chance(40));
    offsets.push_back(isWhole ? 0 : w.random.between(0, extent.size - 1));
    if (!isWhole)
      extent.size = w.random.between(1, extent.size - offsets.back());
  }
  return offsets;
}

static void writeStridedSlice(Writer &w) {
  Term whole = findVector(w, 1);
  Form block = whole.form;
  size_t rank = block.rank();
  if (w.random.chance(55)) {
    Sizes offsets = drawBlock(w, block, 0, 1 + w.below(rank));
    Sizes sizes = block.getSizes();
    sizes.truncate(offsets.size());
    w.define(block, "vector.extract_strided_slice ", whole, " {offsets = [",
             list(offsets), "], sizes = [", list(sizes), "], strides = [",
             list(Sizes(sizes.size(), 1)), "]} : ", whole.form, " to ", block);
    return;
  }
  size_t numDropped = w.random.chance(60) ? 0 : w.below(rank);
  Sizes offsets = drawBlock(w, block, numDropped, rank);
  block = dropLeading(block, numDropped);
  w.define(whole.form, "vector.insert_strided_slice ", w.get(block), ", ",
           whole, " {offsets = [", list(offsets), "], strides = [",
           list(Sizes(block.rank(), 1)), "]} : ", block, " into ", whole.form);
}

static const char *drawKind(Writer &w, const Form &form) {
  return form.isFloat()
             ? w.random.oneOf({"add", "add", "mul", "minnumf", "maximumf"})
             : w.random.oneOf(
                   {"add", "add", "mul", "and", "xor", "minsi", "maxui"});
}

static void writeReduction(Writer &w) {
  Term source = findVector(w);
  Form form = Form::scalar(source.form.element);
  const char *kind = drawKind(w, form);
  if (source.form.rank() == 0 ||
      (source.form.rank() == 1 && w.random.chance(70)))
    return writeMaskable(w, source.form, &form,
                         cat("vector.reduction <", kind, ">, ", source,
                             w.maybe(50, cat(", ", w.get(form))), " : ",
                             source.form, " into ", form));
  Sizes reduced;
  for (auto [index, extent] : llvm::enumerate(source.form.extents)) {
    if (w.random.chance(extent.size == 1 ? 75 : 35)) {
      reduced.push_back(static_cast<int64_t>(index));
      continue;
    }
    form.kind = Kind::Vector;
    form.extents.push_back(extent);
  }
  writeMaskable(w, source.form, &form,
                cat("vector.multi_reduction <", kind, ">, ", source, ", ",
                    w.get(form), " [", list(reduced), "] : ", source.form,
                    " to ", form));
}

static void writeContraction(Writer &w) {
  Term lhs = findVector(w, 1);
  if (lhs.form.rank() > 2 || lhs.form.element == "index")
    return;
  bool hasRows = lhs.form.rank() == 2;
  Term rhs = w.get(lhs.form.withExtents(lhs.form.extents.back()));
  Form form = hasRows ? lhs.form.withExtents(lhs.form.extents.front())
                      : Form::scalar(lhs.form.element);
  std::string map = hasRows ? "affine_map<(i, k) -> " : "affine_map<(k) -> ";
  writeMaskable(w, lhs.form, &form,
                cat("vector.contract {indexing_maps = [", map,
                    hasRows ? "(i, k)>, " : "(k)>, ", map, "(k)>, ", map,
                    hasRows ? "(i)>" : "()>", "], iterator_types = [",
                    hasRows ? "\"parallel\", " : "",
                    "\"reduction\"], kind = #vector.kind<", drawKind(w, form),
                    ">} ", lhs, ", ", rhs, ", ",
                    w.random.chance(60) ? w.getConstant(form) : w.get(form),
                    " : ", lhs.form, ", ", rhs.form, " into ", form));
  w.define(form, form.isFloat() ? "arith.addf " : "arith.addi ", w.get(form),
           ", ", w.get(form), " : ", form);
}

static void writeElements(Writer &w) {
  Term source = findVector(w);
  int64_t count = ShapedType::getNumElements(source.form.getSizes());
  if (!source.form.isStatic() || count > 8)
    return;
  Form element = Form::scalar(source.form.element);
  if (w.random.chance(45)) {
    w.define(source.form, "vector.from_elements ",
             list(count, [&](size_t) { return w.get(element); }), " : ",
             source.form);
    return;
  }
  std::vector<Term> lanes;
  if (w.random.chance(40)) {
    // The lanes of a row, or of the whole, in order.
    Sizes sizes = source.form.getSizes();
    int64_t length =
        sizes.empty() || w.random.chance(50) ? count : sizes.back();
    for (int64_t lane = count - length; lane != count; ++lane) {
      std::string position = list(sizes.size(), [&](size_t i) {
        return lane /
               ShapedType::getNumElements(ArrayRef(sizes).drop_front(i + 1)) %
               sizes[i];
      });
      w.line(lanes.emplace_back(w.name(element)), " = vector.extract ", source,
             "[", position, "] : ", element, " from ", source.form);
    }
    Form row = source.form.withExtents(FormExtent{length});
    w.define(row, "vector.from_elements ", list(lanes), " : ", row);
    return;
  }
  while (count-- != 0)
    lanes.push_back(w.name(element));
  w.line(list(lanes), " = vector.to_elements ", source, " : ", source.form);
  for (const Term &lane : llvm::reverse(lanes))
    w.add(lane);
}

ArrayRef<Recipe> getVectorRecipes() {
  static const Recipe recipes[] = {
      writeBroadcast,
      writeBroadcast,
      writeShapeCast,
      writeShapeCast,
      writeExtract,
      writeExtract,
      writeInsert,
      writeStridedSlice,
      writeStridedSlice,
      writeReduction,
      writeContraction,
      writeElements,
      [](Writer &w) {
        Term source = findVector(w, 1);
        Sizes order = w.drawPermutation(source.form.rank());
        Form form = source.form.withExtents({});
        for (int64_t from : order)
          form.extents.push_back(source.form.extents[from]);
        w.define(form, "vector.transpose ", source, ", [", list(order),
                 "] : ", source.form, " to ", form);
      },
      [](Writer &w) {
        Term first = findVector(w);
        if (!first.form.isStatic())
          return;
        Form form = first.form.rank() == 0
                        ? first.form.withExtents(FormExtent{1})
                        : first.form;
        int64_t size = form.extents[0].size;
        size_t kind = w.below(4);
        form.extents[0].size = kind == 0   ? size
                               : kind == 1 ? 2 * size
                                           : w.drawSize();
        int64_t start = size * w.random.between(0, 1);
        std::string mask = list(form.extents[0].size, [&](size_t position) {
          auto i = static_cast<int64_t>(position);
          return kind == 0   ? start + i
                 : kind == 1 ? i / 2 + i % 2 * size
                             : w.random.between(-1, 2 * size - 1);
        });
        w.define(form, "vector.shuffle ", first, ", ", w.get(first.form), " [",
                 mask, "] : ", first.form, ", ", first.form);
      },
      [](Writer &w) {
        Term source = findVector(w, 1);
        Form form = source.form.withElement(
            w.random.oneOf({"i8", "i16", "i32", "f16", "f32"}));
        int64_t from = 0;
        int64_t to = 0;
        if (StringRef(source.form.element)
                .ltrim("ibf")
                .getAsInteger(10, from) ||
            StringRef(form.element).drop_front().getAsInteger(10, to) ||
            form.extents.back().size * from % to != 0)
          return;
        form.extents.back().size = form.extents.back().size * from / to;
        w.define(form, "vector.bitcast ", source, " : ", source.form, " to ",
                 form);
      },
      [](Writer &w) { w.add(makeMask(w, w.drawForm(Kind::Vector, 1))); },
      [](Writer &w) {
        Form form{Kind::Vector, "index", {w.drawExtent(Kind::Vector)}};
        Term step = w.define(form, "vector.step : ", form);
        w.define(
            form.withElement("i1"), "arith.cmpi ",
            w.random.oneOf({"ult", "ule", "ugt", "uge", "eq", "ne", "slt"}),
            ", ", step, ", ", w.getConstant(form), " : ", form);
      }};
  return recipes;
}

/// A few reads and writes of one tensor or memref, often at the same place.
static void writeTransfers(Writer &w) {
  Term base = w.find(w.random.chance(60) ? Kind::Tensor : Kind::MemRef, 1);
  size_t rank = base.form.rank();
  std::string start;
  Sizes along;
  Form vector = base.form;
  for (size_t left = 1 + w.below(3); left != 0; --left) {
    if (start.empty() || w.random.chance(30))
      start = w.random.chance(50)
                  ? w.indices(base.form)
                  : list(rank, [&](size_t) { return w.index(0); });
    if (along.empty() || w.random.chance(40)) {
      along = w.drawPermutation(rank);
      along.erase(along.begin(),
                  along.begin() + (w.random.chance(65) ? 0 : w.below(rank)));
      vector = base.form.withKind(Kind::Vector).withExtents({});
      for (int64_t dimension : along) {
        int64_t size = base.form.extents[dimension].size;
        vector.extents.push_back(size != 0 && w.random.chance(55)
                                     ? FormExtent{size}
                                     : w.drawExtent(Kind::Vector));
      }
    }
    bool reads = w.random.chance(left == 1 ? 65 : 35);
    size_t copied =
        reads && w.random.chance(20) ? w.below(along.size()) : along.size();
    Form lanes = vector.withExtents({});
    for (int64_t dimension : llvm::seq(static_cast<int64_t>(rank)))
      if (size_t i = llvm::find(along, dimension) - along.begin();
          i != along.size() && i != copied)
        lanes.extents.push_back(vector.extents[i]);
    bool hasMask = lanes.rank() != 0 && w.random.chance(20);
    bool promises = w.random.chance(50);
    std::string rest = cat(
        hasMask ? cat(", ", makeMask(w, lanes)) : "", " {in_bounds = [",
        list(along.size(),
             [&](size_t i) {
               bool fits = i == copied || vector.extents[i].size <=
                                              base.form.extents[along[i]].size;
               return promises && fits ? "true" : "false";
             }),
        "], permutation_map = affine_map<(",
        list(rank, [](size_t i) { return cat("d", i); }), ") -> (",
        list(along.size(),
             [&](size_t i) { return i == copied ? "0" : cat("d", along[i]); }),
        ")>} : ");
    if (hasMask)
      lanes.extents.clear();
    if (reads) {
      writeMaskable(w, lanes, &vector,
                    cat("vector.transfer_read ", base, "[", start, "], ",
                        w.get(Form::scalar(vector.element)), rest, base.form,
                        ", ", vector));
      continue;
    }
    bool isTensor = base.form.kind == Kind::Tensor;
    writeMaskable(w, lanes, isTensor ? &base.form : nullptr,
                  cat("vector.transfer_write ", w.get(vector), ", ", base, "[",
                      start, "]", rest, vector, ", ", base.form));
    if (left != 1)
      base = w.get(base.form);
  }
}

static void writeAccess(Writer &w) {
  Term base = w.find(Kind::MemRef, 1);
  int64_t size =
      w.random.between(1, std::max<int64_t>(base.form.extents.back().size, 1));
  Form form{Kind::Vector, base.form.element, {{size}}};
  StringRef op =
      w.random.oneOf({"load", "store", "maskedload", "maskedstore",
                      "expandload", "compressstore", "gather", "scatter"});
  std::string place = cat(base, "[", w.indices(base.form), "]");
  std::string types = cat(" : ", base.form, ", ");
  if (op == "load" || op == "store") {
    std::string dialect =
        w.random.oneOf({"vector.", "vector.", "affine.vector_"});
    if (op == "store")
      return w.line(dialect, "store ", w.get(form), ", ", place, types, form);
    w.define(form, dialect, "load ", place, types, form);
    return;
  }
  if (op == "gather" || op == "scatter") {
    Term offsets = w.name(form.withElement("index"));
    w.line(offsets, " = arith.constant dense<[", list(w.drawPermutation(size)),
           "]> : ", offsets.form);
    place += cat("[", offsets, "]");
    types += cat(offsets.form, ", ");
  }
  Term mask = makeMask(w, form);
  std::string text = cat("vector.", op, " ", place, ", ", mask, ", ",
                         w.get(form), types, mask.form, ", ", form);
  if (op.ends_with("load") || op == "gather")
    w.define(form, text, " into ", form);
  else
    w.line(text);
}

ArrayRef<Recipe> getTransferRecipes() {
  static const Recipe recipes[] = {writeTransfers, writeTransfers, writeAccess};
  return recipes;
}

} // namespace mlir::ext::detail
