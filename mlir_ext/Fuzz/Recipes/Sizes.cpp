//===- Sizes.cpp - Tensors whose sizes depend on others -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

/// Its values may have any size, whatever they were meant to have.
static const Ty kRow{Kind::Tensor, "index", {{4, /*isOpen=*/true}}};

static std::string getSize(Writer &w, const Val &row) {
  return w.op("tensor.dim $0, $1 : $2", {row, w.number(0), kRow});
}

static std::string drawSize(Writer &w) {
  return w.random.chance(40)   ? w.number(w.random.between(0, 5))
         : w.random.chance(50) ? getSize(w, w.get(kRow))
                               : w.clamp(w.integer("index"), 0, 6).name;
}

static void writeWindow(Writer &w) {
  Val source = w.get(kRow);
  std::string extent = getSize(w, source);
  std::string offset =
      w.op("arith.minsi $0, $1 : index", {drawSize(w), extent});
  w.define(kRow, "tensor.extract_slice $0[$1] [$2] [1] : $3 to $3",
           {source, offset,
            w.op("affine.min affine_map<(n, i, t) -> (t, n - i)>($0, $1, $2)",
                 {extent, offset, drawSize(w)}),
            kRow});
}

/// The amount may be 0 for all that is known of a size.
static void writePadUpTo(Writer &w) {
  std::string amount =
      w.op("arith.maxsi $0, $1 : index",
           {w.op("arith.subi $0, $1 : index",
                 {drawSize(w), w.number(w.random.between(2, 6))}),
            w.number(0)});
  w.define(kRow,
           "tensor.pad $0 low[$1] high[$2] { ^bb0($3: index): tensor.yield $2 "
           ": index } : $4 to $4",
           {w.get(kRow), w.random.chance(70) ? "0" : amount, amount, w.fresh(),
            kRow});
}

/// An elementwise select, which needs equal shapes only if it runs.
static void writeMerge(Writer &w) {
  Val first = w.get(kRow), second = w.get(kRow);
  w.define(kRow,
           "scf.if $0 -> $1 {\n"
           "$2 = tensor.splat $0[$3] : tensor<?xi1>\n"
           "$4 = arith.select $2, $5, $6 : tensor<?xi1>, $1\n"
           "scf.yield $4 : $1 } else { scf.yield $6 : $1 }",
           {w.random.chance(50) ? w.get(kBool).name
                                : w.op("arith.cmpi eq, $0, $1 : index",
                                       {getSize(w, first), getSize(w, second)}),
            kRow, w.fresh(), getSize(w, first), w.fresh(), first, second});
}

/// The input may be one that has no size along the loop.
static void writeIndexedRow(Writer &w) {
  Val output = w.get(kRow), position = w.name(kIndex);
  Val input = w.random.chance(50)
                  ? output
                  : w.getConstant(w.random.oneOf(
                        {kIndex, Ty{Kind::Vector, "i32", {{2}}}}));
  bool isRow = input.type.kind == Kind::Tensor;
  w.define(kRow,
           "linalg.generic {indexing_maps = [affine_map<(i) -> ($0)>, "
           "affine_map<(i) -> (i)>], "
           "iterator_types = [\"parallel\"]} ins($1 : $2) outs($3 : $4) "
           "{\n^bb0($5in: $6, $5out: index):\n"
           "$5 = linalg.index 0 : index\n$5min = arith.$7 $5, $8 : "
           "index\nlinalg.yield $5min : index } -> $4",
           {isRow ? "i" : "", input, input.type, output, kRow, position,
            isRow ? kIndex : input.type, w.pick({"minsi", "maxsi"}),
            drawSize(w)});
}

static void writeTiles(Writer &w) {
  Val output = w.get(kRow), result = w.name(kRow), shared = w.name(kRow);
  std::string extent = getSize(w, output), start = w.fresh();
  int64_t tile = w.random.oneOf({2, 4, 32});
  w.line("$0 = scf.forall ($1) = (0) to ($2) step ($3) shared_outs($4 = $5) -> "
         "$6 {",
         {result, start,
          w.random.chance(70)
              ? extent
              : w.op("arith.minsi $0, $1 : index", {extent, w.number(1)}),
          tile, shared, output, kRow});
  std::string length =
      w.op("affine.min affine_map<(i, n) -> ($0, n - i)>($1, $2)",
           {tile, start, w.random.chance(50) ? extent : getSize(w, shared)});
  w.line("scf.forall.in_parallel {\ntensor.parallel_insert_slice $0 into "
         "$1[$2] [$3] [1] : $4 into $4 } }",
         {w.op("tensor.splat $0[$1] : $2", {start, length, kRow}), shared,
          start, length, kRow});
  w.add(result);
}

/// A row that goes round a loop may or may not keep its size.
static void writeCarriedRow(Writer &w) {
  if (w.isDeep())
    return;
  Val initial = w.get(kRow), result = w.name(kRow), carried = w.name(kRow);
  w.line("$0 = scf.for $1 = $2 to $3 step $4 iter_args($5 = $6) -> $7 {",
         {result, w.fresh(), w.number(0), w.clamp(w.integer("index"), 0, 2),
          w.number(1), carried, initial, kRow});
  w.scope(carried, [&] {
    w.TextWriter::probe(getSize(w, carried), getSize(w, initial));
    w.write(w.random.between(0, 2));
    w.line("scf.yield $0 : $1 }", {w.get(kRow), kRow});
  });
  w.TextWriter::probe(getSize(w, w.add(result)), getSize(w, initial));
}

ArrayRef<Recipe> getSizeRecipes() {
  static const Recipe recipes[] = {
      writeWindow,
      writePadUpTo,
      writeMerge,
      writeIndexedRow,
      writeTiles,
      writeCarriedRow,
      writeCarriedRow,
      [](Writer &w) {
        w.define(kRow, "tensor.empty($0) : $1", {drawSize(w), kRow});
      },
      [](Writer &w) {
        w.define(kRow,
                 w.random.chance(40) ? "arith.select $0, $1, $2 : $3"
                                     : "scf.if $0 -> $3 { scf.yield $1 : $3 } "
                                       "else { scf.yield $2 : $3 }",
                 {w.condition(), w.get(kRow), w.get(kRow), kRow});
      }};
  return recipes;
}

} // namespace mlir::ext::fuzz
