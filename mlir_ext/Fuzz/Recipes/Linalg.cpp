//===- Linalg.cpp - Linalg code -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

static Val findOperand(Writer &w, size_t leastRank = 0) {
  return w.find(w.random.chance(85) ? Kind::Tensor : Kind::MemRef, leastRank);
}

static Val getOutput(Writer &w, const Ty &type) {
  if (type.kind == Kind::MemRef || w.random.chance(60))
    return w.get(type);
  Val empty = w.name(type);
  w.line(empty, " = tensor.empty(", w.dynamicSizes(type), ") : ", type);
  return empty;
}

/// Writes `op ins(inputs) outs(output) rest`. Some ops state their result type.
static void writeNamed(Writer &w, StringRef op, ArrayRef<Val> inputs,
                       const Ty &type, StringRef rest = "",
                       bool statesResult = true) {
  std::string text =
      cat("linalg.", op, " ins(", list(inputs), " : ",
          list(inputs.size(), [&](size_t i) { return inputs[i].type; }),
          ") outs(", getOutput(w, type), " : ", type, ") ", rest);
  if (type.kind == Kind::MemRef)
    return w.line(text);
  w.define(type, text, statesResult ? cat(" -> ", type) : "");
}

static std::string spellMap(size_t rank, ArrayRef<int64_t> results) {
  return cat(
      "affine_map<(", list(rank, [](size_t i) { return cat("d", i); }),
      ") -> (",
      list(results.size(), [&](size_t i) { return cat("d", results[i]); }),
      ")>");
}

static Ty project(Writer &w, const Ty &space, ArrayRef<int64_t> dimensions) {
  Ty type = space.withExtents({});
  for (int64_t dimension : dimensions)
    type.extents.push_back(
        {space.extents[dimension].size,
         space.extents[dimension].isOpen != w.random.chance(15)});
  return type;
}

static void writeGeneric(Writer &w) {
  std::vector<Val> inputs = {findOperand(w)};
  Ty space = inputs[0].type;
  size_t rank = space.rank();
  std::vector<std::string> maps = {
      spellMap(rank, llvm::to_vector(llvm::seq(static_cast<int64_t>(rank))))};
  Sizes dimensions;
  auto drawOperand = [&] {
    dimensions = w.drawPermutation(rank);
    if (rank != 0 && w.random.chance(25))
      dimensions.pop_back();
    maps.push_back(spellMap(rank, dimensions));
    return project(w, space, dimensions);
  };
  if (w.random.chance(50))
    inputs.push_back(w.get(drawOperand()));
  Ty output = drawOperand();
  Ty element = Ty::scalar(space.element);
  std::vector<Val> arguments;
  while (arguments.size() != maps.size())
    arguments.push_back(w.name(element));
  std::string body =
      cat("{\n^point(",
          list(arguments.size(),
               [&](size_t i) { return cat(arguments[i], ": ", element); }),
          "):\n");
  Val yielded = w.random.oneOf(arguments);
  if (rank != 0 && space.element == "i32" && w.random.chance(40)) {
    Val index = w.name(kIndex);
    yielded = w.name(element);
    body += cat(index, " = linalg.index ", w.below(rank), " : index\n", yielded,
                " = arith.index_cast ", index, " : index to i32\n");
  }
  if (dimensions.size() != rank || w.random.chance(40)) {
    Val sum = w.name(element);
    body += cat(sum, element.isFloat() ? " = arith.addf " : " = arith.addi ",
                yielded, ", ", arguments.back(), " : ", element, "\n");
    yielded = sum;
  }
  std::string iterators = list(rank, [&](size_t i) {
    return llvm::is_contained(dimensions, i) ? "\"parallel\"" : "\"reduction\"";
  });
  writeNamed(w,
             cat("generic {indexing_maps = [", list(maps),
                 "], iterator_types = [", iterators, "]}"),
             inputs, output,
             cat(body, "linalg.yield ", yielded, " : ", element, "\n}"));
}

/// Packs a tensor and often unpacks it again, or the other way round.
static void writePacking(Writer &w) {
  Val source = w.find(Kind::Tensor, 1);
  Ty plain = source.type;
  Sizes tiled = w.drawPermutation(plain.rank());
  tiled.truncate(1 + w.below(std::min<size_t>(tiled.size(), 2)));
  Ty packed = plain;
  std::vector<std::string> tiles;
  bool isPartial = false;
  for (int64_t dimension : tiled) {
    Dim tile = {w.drawSize(), w.random.chance(20)};
    Dim &outer = packed.extents[dimension];
    isPartial |= outer.size % tile.size != 0;
    outer = {(outer.size + tile.size - 1) / tile.size,
             outer.isOpen || tile.isOpen};
    packed.extents.push_back(tile);
    tiles.push_back(w.mixed(tile.size, tile.isOpen));
  }
  std::string layout;
  if (w.random.chance(40)) {
    Sizes order = w.drawPermutation(plain.rank());
    Ty unpermuted = packed;
    for (auto [to, from] : llvm::enumerate(order))
      packed.extents[to] = unpermuted.extents[from];
    layout = cat(" outer_dims_perm = [", list(order), "]");
  }
  layout += cat(" inner_dims_pos = [", list(tiled), "] inner_tiles = [",
                list(tiles), "] into ");
  for (Dim &extent : MutableArrayRef(packed.extents).take_front(plain.rank()))
    extent.isOpen ^= w.random.chance(12);
  bool packs = w.random.chance(55);
  for (size_t count = 1 + w.below(2); count != 0; --count, packs = !packs) {
    Val from = w.get(packs ? plain : packed);
    std::string padding =
        cat(" padding_value(", w.get(Ty::scalar(plain.element)), " : ",
            plain.element, ")");
    const Ty &to = packs ? packed : plain;
    w.define(to, packs ? "linalg.pack " : "linalg.unpack ", from,
             w.maybe(!packs      ? 0
                     : isPartial ? 100
                                 : 30,
                     padding),
             layout, getOutput(w, to), " : ", from.type, " -> ", to);
  }
}

static void writeFill(Writer &w) {
  Ty type =
      w.random.chance(50) ? w.drawType(Kind::Tensor, 1) : findOperand(w).type;
  writeNamed(w, "fill", w.get(Ty::scalar(type.element)), type);
}

namespace {
/// Named ops whose operands have the same ranks. The output comes last.
struct NamedOps {
  StringLiteral names;
  SmallVector<size_t, 5> ranks;
};
} // namespace

/// Any named op, on buffers that are cast from a static shape. With sizes of 1,
/// the shapes fit whatever the op's maps are.
static void writeAnyNamed(Writer &w) {
  static const NamedOps groups[] = {
      {"abs ceil erf exp floor log negf reciprocal round rsqrt sqrt square "
       "tanh",
       {1, 1}},
      {"conv_1d div max min mul powf sub", {1, 1, 1}},
      {"vecmat", {1, 2, 1}},
      {"conv_2d", {2, 2, 2}},
      {"batch_matvec", {3, 2, 2}},
      {"batch_vecmat", {2, 3, 2}},
      {"batch_reduce_matmul", {3, 3, 2}},
      {"batch_matmul conv_1d_ncw_fcw conv_1d_nwc_wcf conv_3d", {3, 3, 3}},
      {"depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc", {3, 2, 3}},
      {"depthwise_conv_1d_nwc_wcm", {3, 3, 4}},
      {"pooling_ncw_max pooling_ncw_sum pooling_nwc_max pooling_nwc_min "
       "pooling_nwc_sum",
       {3, 1, 3}},
      {"conv_2d_nchw_fchw conv_2d_nhwc_fhwc conv_2d_nhwc_hwcf mmt4d",
       {4, 4, 4}},
      {"depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc", {4, 3, 4}},
      {"depthwise_conv_2d_nhwc_hwcm", {4, 4, 5}},
      {"pooling_nchw_max pooling_nchw_sum pooling_nhwc_max pooling_nhwc_min "
       "pooling_nhwc_sum",
       {4, 2, 4}},
      {"batch_mmt4d conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw "
       "conv_2d_nhwgc_gfhwc conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf",
       {5, 5, 5}},
      {"depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc", {5, 4, 5}},
      {"depthwise_conv_3d_ndhwc_dhwcm", {5, 5, 6}},
      {"pooling_ndhwc_max pooling_ndhwc_min pooling_ndhwc_sum", {5, 3, 5}}};
  const NamedOps &group = groups[w.below(std::size(groups))];
  SmallVector<StringRef> names;
  group.names.split(names, ' ');
  SmallVector<Val> operands;
  for (size_t rank : group.ranks) {
    Ty type{Kind::MemRef, "f32", SmallVector<Dim, 4>(rank, {1})};
    Val buffer = w.getArgument(type);
    type.extents.back().isOpen = true;
    operands.push_back(w.define(type, "memref.cast ", buffer, " : ",
                                buffer.type, " to ", type));
  }
  Val output = operands.pop_back_val();
  w.line("linalg.", names[w.below(names.size())], " ins(", list(operands),
         " : ",
         list(operands.size(), [&](size_t i) { return operands[i].type; }),
         ") outs(", output, " : ", output.type, ")");
}

ArrayRef<Recipe> getLinalgRecipes() {
  static const Recipe recipes[] = {
      writeGeneric,
      writeGeneric,
      writePacking,
      writePacking,
      writeAnyNamed,
      writeFill,
      writeFill,
      [](Writer &w) {
        Val source = findOperand(w);
        Ty type = source.type;
        if (w.random.chance(25) && type.element != "index")
          type.element = w.random.oneOf({"i8", "i32", "f32"});
        writeNamed(w,
                   cat("copy",
                       w.maybe(20, " {cast = #linalg.type_fn<cast_unsigned>}")),
                   source, type);
      },
      [](Writer &w) {
        Val source = findOperand(w, 1);
        Sizes order = w.drawPermutation(source.type.rank());
        Ty type = source.type.withExtents({});
        for (int64_t from : order)
          type.extents.push_back(source.type.extents[from]);
        writeNamed(w, "transpose", source, type,
                   cat("permutation = [", list(order), "]"), false);
      },
      [](Writer &w) {
        Val source = findOperand(w);
        Ty type = source.type.withExtents(source.type.extents);
        Sizes added;
        if (w.random.chance(90)) {
          added.push_back(static_cast<int64_t>(w.below(type.rank() + 1)));
          type.extents.insert(type.extents.begin() + added[0],
                              w.drawExtent(type.kind));
        }
        writeNamed(w, "broadcast", source, type,
                   cat("dimensions = [", list(added), "]"), false);
      },
      [](Writer &w) {
        Val lhs = findOperand(w, 2);
        if (lhs.type.rank() != 2 || w.random.chance(30))
          return writeNamed(w, "add", {lhs, w.get(lhs.type)}, lhs.type);
        Ty space = lhs.type;
        space.extents.push_back(w.drawExtent(space.kind));
        writeNamed(w, "matmul", {lhs, w.get(project(w, space, {1, 2}))},
                   project(w, space, {0, 2}));
      }};
  return recipes;
}

} // namespace mlir::ext::fuzz
