//===- Shapes.cpp - Random flows of dynamic shapes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators/ProgramWriter.h"

namespace mlir::ext::test {
namespace {

/// Every value that flows has one dynamic dimension of indices.
class ShapeWriter : public ProgramWriter {
public:
  using ProgramWriter::ProgramWriter;
  std::string write();

private:
  struct Scope {
    Names shaped, sizes;
  };
  std::string dim(const std::string &value) {
    return op("$0.dim $1, %c0 : $2", {dialect, value, type});
  }
  std::string size(const Scope &scope) {
    return choices.chance(40)   ? index(0, 5)
           : choices.chance(50) ? dim(recent(scope.shaped))
                                : clamp(recent(scope.sizes), 0, 6);
  }
  std::string condition(const Scope &scope) {
    return choices.chance(50)
               ? "%flag"
               : op("arith.cmpi $0, $1, $2 : index",
                    {predicate(), recent(scope.sizes), size(scope)});
  }
  /// The offset and the size of a slice of `source`.
  Names window(const Scope &scope, const std::string &source);
  /// Ends the body of an op that computes the element at `position`.
  void yieldElement(const Scope &scope, const char *terminator,
                    const std::string &position);
  std::string addMerge(const std::string &source, const std::string &other);
  std::string addTensorOp(const Scope &scope);
  std::string addGeneric(const Scope &scope);
  std::string addForall(const Scope &scope);
  std::string addMemRefOp(const Scope &scope);
  std::string addControl(const Scope &scope, unsigned depth);
  std::string addCounter(const Scope &scope);
  std::string addBlock(Scope scope, unsigned depth);

  std::string dialect, type;
};

} // namespace

Names ShapeWriter::window(const Scope &scope, const std::string &source) {
  std::string extent = dim(source);
  std::string offset = op("arith.minsi $0, $1 : index", {size(scope), extent});
  return {offset,
          op("affine.min affine_map<(n, i, t) -> (t, n - i)>($0, $1, $2)",
             {extent, offset, size(scope)})};
}

void ShapeWriter::yieldElement(const Scope &scope, const char *terminator,
                               const std::string &position) {
  std::string element =
      choices.chance(30)
          ? op("arith.index_cast $0 : i32 to index",
               {op("arith.index_cast $0 : index to i32", {position})})
          : op("arith.$0 $1, $2 : index",
               {pick({"minsi", "maxsi"}), position,
                choices.chance(50) ? index(0, 4) : recent(scope.sizes)});
  line("$0 $1 : index }", {terminator, element});
}

std::string ShapeWriter::addGeneric(const Scope &scope) {
  std::string output = recent(scope.shaped);
  Names input = {output, type, "index", "i"};
  if (choices.chance(30))
    input = {recent(scope.sizes), "index", "index", ""};
  else if (choices.chance(30))
    input = {op("arith.constant dense<1> : vector<2xi32>"), "vector<2xi32>",
             "vector<2xi32>", ""};
  std::string result = op(
      "linalg.generic {indexing_maps = [affine_map<(i) -> ($3)>, "
      "affine_map<(i) -> (i)>], "
      "iterator_types = [\"parallel\"]} ins($0 : $1) outs($4 : $5) {\n^bb0($6: "
      "$2, $7: index):",
      {input[0], input[1], input[2], input[3], output, type, fresh(), fresh()});
  yieldElement(scope, "linalg.yield", op("linalg.index 0 : index"));
  add("-> " + type);
  return result;
}

std::string ShapeWriter::addForall(const Scope &scope) {
  std::string output = recent(scope.shaped);
  std::string extent = dim(output);
  int64_t tile = choices.oneOf({2, 4, 32});
  Names names = {fresh(), fresh()};
  std::string result =
      op("scf.forall ($0) = (0) to ($1) step ($2) shared_outs($3 = $4) -> $5 {",
         {names[0],
          choices.chance(70) ? extent
                             : op("arith.minsi $0, %c1 : index", {extent}),
          tile, names[1], output, type});
  std::string length =
      op("affine.min affine_map<(i, n) -> ($0, n - i)>($1, $2)",
         {tile, names[0], choices.chance(50) ? extent : dim(names[1])});
  std::string part = op(
      "tensor.generate $0 {\n^bb0($1: index):\ntensor.yield $2 : index } : $3",
      {length, fresh(), names[0], type});
  line("scf.forall.in_parallel {\ntensor.parallel_insert_slice $0 into $1[$2] "
       "[$3] [1] : $4 into $4 } }",
       {part, names[1], names[0], length, type});
  return result;
}

/// An elementwise select, which needs equal shapes only if it runs.
std::string ShapeWriter::addMerge(const std::string &source,
                                  const std::string &other) {
  std::string position = fresh();
  std::string result =
      op("scf.if $0 -> $1 {",
         {choices.chance(50)
              ? "%flag"
              : op("arith.cmpi eq, $0, $1 : index", {dim(source), dim(other)}),
          type});
  std::string mask =
      op("tensor.generate $0 {\n^bb0($1: index):", {dim(source), position});
  line("tensor.yield $0 : i1 } : tensor<?xi1>",
       {op("arith.cmpi sgt, $0, %c1 : index", {position})});
  line("scf.yield $0 : $1 } else {\nscf.yield $2 : $1 }",
       {op("arith.select $0, $1, $2 : tensor<?xi1>, $3",
           {mask, source, other, type}),
        type, other});
  return result;
}

std::string ShapeWriter::addTensorOp(const Scope &scope) {
  std::string source = recent(scope.shaped);
  std::string position = fresh();
  std::string result;
  switch (choices.between(0, 10)) {
  case 0:
    return op("tensor.empty($0) : $1", {size(scope), type});
  case 1: {
    Names part = window(scope, source);
    result = op("tensor.extract_slice $0[$1] [$2] [1] : $3 to $3",
                {source, part[0], part[1], type});
    if (choices.chance(70))
      return result;
    return op("tensor.insert_slice $0 into $1[0] [$2] [1] : $3 into $3",
              {result, source, part[1], type});
  }
  case 2:
    result = op("tensor.pad $0 low[$1] high[$2] {\n^bb0($3: index):",
                {source, size(scope), choices.between(1, 3), position});
    yieldElement(scope, "tensor.yield", position);
    line(": $0 to $0", {type});
    if (choices.chance(50))
      return result;
    return op(
        "tensor.insert $0 into $1[%c0] : $2",
        {op("tensor.extract $0[%c0] : $1", {result, type}), result, type});
  case 3:
    result =
        op("tensor.generate $0 {\n^bb0($1: index):", {size(scope), position});
    yieldElement(scope, "tensor.yield", position);
    add(": " + type);
    return result;
  case 4: {
    // Splits off rows of two, and takes a column or joins them again.
    std::string rows =
        op("affine.min affine_map<(n) -> (n floordiv 2)>($0)", {dim(source)});
    result = op("tensor.extract_slice $0[0] [$1] [1] : $2 to $2",
                {source, op("arith.addi $0, $0 : index", {rows}), type});
    result = op("tensor.expand_shape $0 [[0, 1]] output_shape [$1, 2] : $2 "
                "into tensor<?x2xindex>",
                {result, rows, type});
    probe(op("tensor.rank $0 : tensor<?x2xindex>", {result}),
          op("tensor.dim $0, $1 : tensor<?x2xindex>", {result, index(0, 1)}));
    if (choices.chance(50))
      return op("tensor.collapse_shape $0 [[0, 1]] : tensor<?x2xindex> into $1",
                {result, type});
    return op("tensor.extract_slice $0[0, 1] [$1, 1] [1, 1] : "
              "tensor<?x2xindex> to $2",
              {result, rows, type});
  }
  case 5:
  case 6:
    return addMerge(source, recent(scope.shaped));
  case 7:
    return op("tensor.cast %fixed : tensor<4xindex> to $0", {type});
  case 8:
    return addForall(scope);
  default:
    return addGeneric(scope);
  }
}

std::string ShapeWriter::addMemRefOp(const Scope &scope) {
  std::string source = recent(scope.shaped);
  std::string view;
  switch (choices.between(0, 4)) {
  case 0:
    view = op("memref.alloc($0) : memref<?xindex>", {size(scope)});
    return op("memref.cast $0 : memref<?xindex> to $1", {view, type});
  case 1:
    return op("memref.cast %fixed : memref<4xindex> to $0", {type});
  case 2: {
    std::string rows = size(scope);
    view = op("memref.alloc($0) : memref<?xindex>",
              {op("arith.addi $0, $0 : index", {rows})});
    view = op("memref.expand_shape $0 [[0, 1]] output_shape [$1, 2] : "
              "memref<?xindex> into memref<?x2xindex>",
              {view, rows});
    probe(op("memref.rank $0 : memref<?x2xindex>", {view}),
          op("memref.dim $0, $1 : memref<?x2xindex>", {view, index(0, 1)}));
    bool joins = choices.chance(50);
    std::string flat =
        joins ? "memref<?xindex>" : "memref<?xindex, strided<[2], offset: 1>>";
    view = op(
        joins ? "memref.collapse_shape $0 [[0, 1]] : memref<?x2xindex> into $2"
              : "memref.subview $0[0, 1] [$1, 1] [1, 1] : memref<?x2xindex> to "
                "$2",
        {view, rows, flat});
    return op("memref.cast $0 : $1 to $2", {view, flat, type});
  }
  default:
    Names part = window(scope, source);
    return op("memref.subview $0[$1] [$2] [1] : $3 to $3",
              {source, part[0], part[1], type});
  }
}

std::string ShapeWriter::addControl(const Scope &scope, unsigned depth) {
  if (depth == 2 || choices.chance(25))
    return op(
        "arith.select $0, $1, $2 : $3",
        {condition(scope), recent(scope.shaped), recent(scope.shaped), type});
  if (choices.chance(45)) {
    std::string result = op("scf.if $0 -> $1 {", {condition(scope), type});
    for (const char *end : {"} else {", "}"})
      line("scf.yield $0 : $1 $2", {addBlock(scope, depth + 1), type, end});
    return result;
  }
  Scope inner = scope;
  std::string initial = recent(scope.shaped);
  std::string result =
      op("scf.for $0 = %c0 to $1 step %c1 iter_args($2 = $3) -> $4 {",
         {inner.sizes.emplace_back(fresh()), clamp(recent(scope.sizes), 0, 2),
          inner.shaped.emplace_back(fresh()), initial, type});
  probe(dim(inner.shaped.back()), dim(recent(scope.shaped)));
  bool merges = dialect == "tensor" && choices.chance(30);
  line("scf.yield $0 : $1 }",
       {merges ? addMerge(inner.shaped.back(), recent(scope.shaped))
               : addBlock(inner, depth + 1),
        type});
  Names extents = {dim(result), dim(initial)};
  probe(extents[0], extents[1]);
  return result;
}

/// An `scf.while` that counts from one size towards another.
std::string ShapeWriter::addCounter(const Scope &scope) {
  Names ends = {dim(recent(scope.shaped)), size(scope)};
  Names names = {fresh(), fresh()};
  bool falls = choices.chance(50);
  std::string result =
      op("scf.while ($0 = $1) : (index) -> index {", {names[0], ends[0]});
  line("scf.condition($0) $1 : index } do {\n^bb0($2: index):",
       {op("arith.cmpi $0, $1, $2 : index",
           {falls ? "sgt" : "slt", names[0], ends[1]}),
        names[0], names[1]});
  line("scf.yield $0 : index }",
       {op("arith.$0 $1, $2 : index",
           {falls ? "subi" : "addi", names[1], index(1, 2)})});
  probe(result, choices.oneOf(ends));
  return result;
}

std::string ShapeWriter::addBlock(Scope scope, unsigned depth) {
  for (int64_t count = depth == 0 ? choices.between(2, 5)
                                  : choices.between(0, 2);
       count != 0; --count) {
    std::string value = choices.chance(35)    ? addControl(scope, depth)
                        : dialect == "tensor" ? addTensorOp(scope)
                                              : addMemRefOp(scope);
    std::string extent = dim(value);
    probe(extent, choices.chance(60) ? dim(recent(scope.shaped)) : size(scope));
    if (choices.chance(40))
      see(value, type);
    scope.shaped.push_back(value);
    scope.sizes.push_back(choices.chance(25) ? addCounter(scope) : extent);
  }
  return recent(scope.shaped);
}

std::string ShapeWriter::write() {
  dialect = choices.chance(25) ? "memref" : "tensor";
  type = dialect == "tensor" ? "tensor<?xindex>"
                             : "memref<?xindex, strided<[?], offset: ?>>";
  line("func.func @f(%a: $0, %b: $0, %fixed: $1<4xindex>, %m: index, %n: "
       "index, %flag: i1) -> $0 {\n"
       "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index",
       {type, dialect});
  line("return $0 : $1 }", {addBlock({{"%a", "%b"}, {"%m", "%n"}}, 0), type});
  return finish();
}

std::string generateShapes(Choices &choices, const ProgramOptions &options) {
  return ShapeWriter(choices, options).write();
}

} // namespace mlir::ext::test
