//===- Vector.cpp - Vector code -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::ext::fuzz {

static Val findVector(Writer &w, size_t leastRank = 0) {
  return w.find(Kind::Vector, leastRank);
}

/// What is left of `type` without its first `count` dimensions.
static Ty dropLeading(const Ty &type, size_t count) {
  return count == type.rank()
             ? Ty::scalar(type.element)
             : type.withExtents(ArrayRef(type.extents).drop_front(count));
}

static std::string drawPosition(Writer &w, const Ty &type, size_t count) {
  return list(count, [&](size_t i) {
    return w.mixed(
        w.random.chance(2) ? -1 : w.random.between(0, type.extents[i].size - 1),
        w.random.chance(15));
  });
}

static Val makeMask(Writer &w, const Ty &like) {
  Ty type = like.withElement("i1");
  if (type.rank() == 0 || w.random.chance(35))
    return w.get(type);
  bool isConstant = w.random.chance(45);
  int64_t kind = w.random.between(0, 5);
  std::string bounds = list(type.rank(), [&](size_t i) {
    auto [size, isScalable] = type.extents[i];
    int64_t bound = kind == 0                 ? 0
                    : kind <= 2 || isScalable ? size
                                              : w.random.between(1, size);
    return w.mixed(bound + (isConstant ? 0 : w.random.oneOf({0, 0, 0, 1, -1})),
                   !isConstant);
  });
  Val mask = w.name(type);
  w.line(mask,
         isConstant ? cat(" = vector.constant_mask [", bounds, "]")
                    : " = vector.create_mask " + bounds,
         " : ", type);
  return mask;
}

/// Writes `op`, which gives `result` unless that is null, often in a
/// vector.mask.
static void writeMaskable(Writer &w, const Ty &lanes, const Ty *result,
                          std::string op) {
  if (lanes.rank() != 0 && w.random.chance(25)) {
    Val mask = makeMask(w, lanes);
    op = cat("vector.mask ", mask, " { ", op, " } : ", mask.type,
             result ? cat(" -> ", *result) : "");
  }
  if (result)
    w.define(*result, op);
  else
    w.line(op);
}

static void writeBroadcast(Writer &w) {
  Val source =
      w.random.chance(30) ? w.get(Ty::scalar(w.element)) : findVector(w);
  Ty type = source.type.withKind(Kind::Vector);
  for (Dim &extent : type.extents)
    if (extent.size == 1 && !extent.isOpen && w.random.chance(50))
      extent = w.drawExtent(Kind::Vector);
  while (type.rank() < 4 && w.random.chance(type.rank() == 0 ? 90 : 50))
    type.extents.insert(type.extents.begin(), w.drawExtent(Kind::Vector));
  w.define(type, "vector.broadcast ", source, " : ", source.type, " to ", type);
}

static void writeShapeCast(Writer &w) {
  Val source = findVector(w);
  Ty type = source.type.withExtents({});
  for (Dim extent : source.type.extents) {
    size_t kind = w.below(6);
    if (kind == 0 && extent.size == 1 && !extent.isOpen)
      continue;
    if (kind <= 1 && type.rank() != 0 &&
        !(extent.isOpen && type.extents.back().isOpen)) {
      type.extents.back() = {type.extents.back().size * extent.size,
                             type.extents.back().isOpen || extent.isOpen};
      continue;
    }
    int64_t factor = kind == 2 ? 1 : kind == 3 ? 2 : 0;
    if (factor != 0 && extent.size % factor == 0 && type.rank() < 3) {
      type.extents.push_back({factor});
      extent.size /= factor;
    }
    type.extents.push_back(extent);
  }
  if (type.rank() < 4 && w.random.chance(20))
    type.extents.push_back({1});
  if (w.random.chance(10))
    std::reverse(type.extents.begin(), type.extents.end());
  w.define(type, "vector.shape_cast ", source, " : ", source.type, " to ",
           type);
}

static void writeExtract(Writer &w) {
  Val source = findVector(w);
  size_t count = w.random.chance(40) ? source.type.rank()
                                     : w.below(source.type.rank() + 1);
  Ty type = dropLeading(source.type, count);
  w.define(type, "vector.extract ", source, "[",
           drawPosition(w, source.type, count), "] : ", type, " from ",
           source.type);
}

static void writeInsert(Writer &w) {
  Val dest = findVector(w);
  size_t count =
      w.random.chance(40) ? dest.type.rank() : w.below(dest.type.rank() + 1);
  Ty part = dropLeading(dest.type, count);
  for (size_t left = 1 + w.below(3); left != 0; --left)
    dest = w.define(dest.type, "vector.insert ", w.get(part), ", ", dest, "[",
                    drawPosition(w, dest.type, count), "] : ", part, " into ",
                    dest.type);
}

/// Shrinks the dimensions of `type` from `first` up to `end`, and gives
/// offsets.
static Sizes drawBlock(Writer &w, Ty &type, size_t first, size_t end) {
  Sizes offsets;
  for (size_t i = 0; i != end; ++i) {
    Dim &extent = type.extents[i];
    bool isWhole = i >= first && (extent.isOpen || w.random.chance(40));
    offsets.push_back(isWhole ? 0 : w.random.between(0, extent.size - 1));
    if (!isWhole)
      extent.size = w.random.between(1, extent.size - offsets.back());
  }
  return offsets;
}

static void writeStridedSlice(Writer &w) {
  Val whole = findVector(w, 1);
  Ty block = whole.type;
  size_t rank = block.rank();
  if (w.random.chance(55)) {
    Sizes offsets = drawBlock(w, block, 0, 1 + w.below(rank));
    Sizes sizes = block.getSizes();
    sizes.truncate(offsets.size());
    w.define(block, "vector.extract_strided_slice ", whole, " {offsets = [",
             list(offsets), "], sizes = [", list(sizes), "], strides = [",
             list(Sizes(sizes.size(), 1)), "]} : ", whole.type, " to ", block);
    return;
  }
  size_t numDropped = w.random.chance(60) ? 0 : w.below(rank);
  Sizes offsets = drawBlock(w, block, numDropped, rank);
  block = dropLeading(block, numDropped);
  w.define(whole.type, "vector.insert_strided_slice ", w.get(block), ", ",
           whole, " {offsets = [", list(offsets), "], strides = [",
           list(Sizes(block.rank(), 1)), "]} : ", block, " into ", whole.type);
}

static const char *drawKind(Writer &w, const Ty &type) {
  return type.isFloat()
             ? w.random.oneOf({"add", "add", "mul", "minnumf", "maximumf"})
             : w.random.oneOf(
                   {"add", "add", "mul", "and", "xor", "minsi", "maxui"});
}

static void writeReduction(Writer &w) {
  Val source = findVector(w);
  Ty type = Ty::scalar(source.type.element);
  const char *kind = drawKind(w, type);
  if (source.type.rank() == 0 ||
      (source.type.rank() == 1 && w.random.chance(70)))
    return writeMaskable(w, source.type, &type,
                         cat("vector.reduction <", kind, ">, ", source,
                             w.maybe(50, cat(", ", w.get(type))), " : ",
                             source.type, " into ", type));
  Sizes reduced;
  for (auto [index, extent] : llvm::enumerate(source.type.extents)) {
    if (w.random.chance(extent.size == 1 ? 75 : 35)) {
      reduced.push_back(static_cast<int64_t>(index));
      continue;
    }
    type.kind = Kind::Vector;
    type.extents.push_back(extent);
  }
  writeMaskable(w, source.type, &type,
                cat("vector.multi_reduction <", kind, ">, ", source, ", ",
                    w.get(type), " [", list(reduced), "] : ", source.type,
                    " to ", type));
}

static void writeContraction(Writer &w) {
  Val lhs = findVector(w, 1);
  if (lhs.type.rank() > 2 || lhs.type.element == "index")
    return;
  bool hasRows = lhs.type.rank() == 2;
  Val rhs = w.get(lhs.type.withExtents(lhs.type.extents.back()));
  Ty type = hasRows ? lhs.type.withExtents(lhs.type.extents.front())
                    : Ty::scalar(lhs.type.element);
  std::string map = hasRows ? "affine_map<(i, k) -> " : "affine_map<(k) -> ";
  writeMaskable(w, lhs.type, &type,
                cat("vector.contract {indexing_maps = [", map,
                    hasRows ? "(i, k)>, " : "(k)>, ", map, "(k)>, ", map,
                    hasRows ? "(i)>" : "()>", "], iterator_types = [",
                    hasRows ? "\"parallel\", " : "",
                    "\"reduction\"], kind = #vector.kind<", drawKind(w, type),
                    ">} ", lhs, ", ", rhs, ", ",
                    w.random.chance(60) ? w.getConstant(type) : w.get(type),
                    " : ", lhs.type, ", ", rhs.type, " into ", type));
  w.define(type, type.isFloat() ? "arith.addf " : "arith.addi ", w.get(type),
           ", ", w.get(type), " : ", type);
}

static void writeElements(Writer &w) {
  Val source = findVector(w);
  int64_t count = ShapedType::getNumElements(source.type.getSizes());
  if (!source.type.isStatic() || count > 8)
    return;
  Ty element = Ty::scalar(source.type.element);
  if (w.random.chance(45)) {
    w.define(source.type, "vector.from_elements ",
             list(count, [&](size_t) { return w.get(element); }), " : ",
             source.type);
    return;
  }
  std::vector<Val> lanes;
  if (w.random.chance(40)) {
    // The lanes of a row, or of the whole, in order.
    Sizes sizes = source.type.getSizes();
    int64_t length =
        sizes.empty() || w.random.chance(50) ? count : sizes.back();
    for (int64_t lane = count - length; lane != count; ++lane) {
      std::string position = list(sizes.size(), [&](size_t i) {
        return lane /
               ShapedType::getNumElements(ArrayRef(sizes).drop_front(i + 1)) %
               sizes[i];
      });
      w.line(lanes.emplace_back(w.name(element)), " = vector.extract ", source,
             "[", position, "] : ", element, " from ", source.type);
    }
    Ty row = source.type.withExtents(Dim{length});
    w.define(row, "vector.from_elements ", list(lanes), " : ", row);
    return;
  }
  while (count-- != 0)
    lanes.push_back(w.name(element));
  w.line(list(lanes), " = vector.to_elements ", source, " : ", source.type);
  for (const Val &lane : llvm::reverse(lanes))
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
        Val source = findVector(w, 1);
        Sizes order = w.drawPermutation(source.type.rank());
        Ty type = source.type.withExtents({});
        for (int64_t from : order)
          type.extents.push_back(source.type.extents[from]);
        w.define(type, "vector.transpose ", source, ", [", list(order),
                 "] : ", source.type, " to ", type);
      },
      [](Writer &w) {
        Val first = findVector(w);
        if (!first.type.isStatic())
          return;
        Ty type = first.type.rank() == 0 ? first.type.withExtents(Dim{1})
                                         : first.type;
        int64_t size = type.extents[0].size;
        size_t kind = w.below(4);
        type.extents[0].size = kind == 0   ? size
                               : kind == 1 ? 2 * size
                                           : w.drawSize();
        int64_t start = size * w.random.between(0, 1);
        std::string mask = list(type.extents[0].size, [&](size_t position) {
          auto i = static_cast<int64_t>(position);
          return kind == 0   ? start + i
                 : kind == 1 ? i / 2 + i % 2 * size
                             : w.random.between(-1, 2 * size - 1);
        });
        w.define(type, "vector.shuffle ", first, ", ", w.get(first.type), " [",
                 mask, "] : ", first.type, ", ", first.type);
      },
      [](Writer &w) {
        Val source = findVector(w, 1);
        Ty type = source.type.withElement(
            w.random.oneOf({"i8", "i16", "i32", "f16", "f32"}));
        int64_t from = 0;
        int64_t to = 0;
        if (StringRef(source.type.element)
                .ltrim("ibf")
                .getAsInteger(10, from) ||
            StringRef(type.element).drop_front().getAsInteger(10, to) ||
            type.extents.back().size * from % to != 0)
          return;
        type.extents.back().size = type.extents.back().size * from / to;
        w.define(type, "vector.bitcast ", source, " : ", source.type, " to ",
                 type);
      },
      [](Writer &w) { w.add(makeMask(w, w.drawType(Kind::Vector, 1))); },
      [](Writer &w) {
        Ty type{Kind::Vector, "index", {w.drawExtent(Kind::Vector)}};
        Val step = w.define(type, "vector.step : ", type);
        w.define(
            type.withElement("i1"), "arith.cmpi ",
            w.random.oneOf({"ult", "ule", "ugt", "uge", "eq", "ne", "slt"}),
            ", ", step, ", ", w.getConstant(type), " : ", type);
      }};
  return recipes;
}

/// A few reads and writes of one tensor or memref, often at the same place.
static void writeTransfers(Writer &w) {
  Val base = w.find(w.random.chance(60) ? Kind::Tensor : Kind::MemRef, 1);
  size_t rank = base.type.rank();
  std::string start;
  Sizes along;
  Ty vector = base.type;
  for (size_t left = 1 + w.below(3); left != 0; --left) {
    if (start.empty() || w.random.chance(30))
      start = w.random.chance(50)
                  ? w.indices(base.type)
                  : list(rank, [&](size_t) { return w.index(0); });
    if (along.empty() || w.random.chance(40)) {
      along = w.drawPermutation(rank);
      along.erase(along.begin(),
                  along.begin() + (w.random.chance(65) ? 0 : w.below(rank)));
      vector = base.type.withKind(Kind::Vector).withExtents({});
      for (int64_t dimension : along) {
        int64_t size = base.type.extents[dimension].size;
        vector.extents.push_back(size != 0 && w.random.chance(55)
                                     ? Dim{size}
                                     : w.drawExtent(Kind::Vector));
      }
    }
    bool reads = w.random.chance(left == 1 ? 65 : 35);
    size_t copied =
        reads && w.random.chance(20) ? w.below(along.size()) : along.size();
    Ty lanes = vector.withExtents({});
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
                                              base.type.extents[along[i]].size;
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
                        w.get(Ty::scalar(vector.element)), rest, base.type,
                        ", ", vector));
      continue;
    }
    bool isTensor = base.type.kind == Kind::Tensor;
    writeMaskable(w, lanes, isTensor ? &base.type : nullptr,
                  cat("vector.transfer_write ", w.get(vector), ", ", base, "[",
                      start, "]", rest, vector, ", ", base.type));
    if (left != 1)
      base = w.get(base.type);
  }
}

static void writeAccess(Writer &w) {
  Val base = w.find(Kind::MemRef, 1);
  int64_t size =
      w.random.between(1, std::max<int64_t>(base.type.extents.back().size, 1));
  Ty type{Kind::Vector, base.type.element, {{size}}};
  StringRef op =
      w.random.oneOf({"load", "store", "maskedload", "maskedstore",
                      "expandload", "compressstore", "gather", "scatter"});
  std::string place = cat(base, "[", w.indices(base.type), "]");
  std::string types = cat(" : ", base.type, ", ");
  if (op == "load" || op == "store") {
    std::string dialect =
        w.random.oneOf({"vector.", "vector.", "affine.vector_"});
    if (op == "store")
      return w.line(dialect, "store ", w.get(type), ", ", place, types, type);
    w.define(type, dialect, "load ", place, types, type);
    return;
  }
  if (op == "gather" || op == "scatter") {
    Val offsets = w.name(type.withElement("index"));
    w.line(offsets, " = arith.constant dense<[", list(w.drawPermutation(size)),
           "]> : ", offsets.type);
    place += cat("[", offsets, "]");
    types += cat(offsets.type, ", ");
  }
  Val mask = makeMask(w, type);
  std::string text = cat("vector.", op, " ", place, ", ", mask, ", ",
                         w.get(type), types, mask.type, ", ", type);
  if (op.ends_with("load") || op == "gather")
    w.define(type, text, " into ", type);
  else
    w.line(text);
}

ArrayRef<Recipe> getTransferRecipes() {
  static const Recipe recipes[] = {writeTransfers, writeTransfers, writeAccess};
  return recipes;
}

} // namespace mlir::ext::fuzz
