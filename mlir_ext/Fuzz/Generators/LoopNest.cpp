//===- LoopNest.cpp - Random nests of loops and guards --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

#include "llvm/ADT/StringExtras.h"

#include <vector>

namespace mlir::ext::fuzz {
namespace {

/// The values that are visible, by what affine ops accept them as. Each list
/// includes the one before it.
struct Scope {
  Names symbols, dims, all;
  unsigned depth = 0;
  bool isInLaunch = false;

  void addDim(const std::string &name) {
    dims.push_back(name);
    all.push_back(name);
  }
};

/// Expressions over (d0, d1)[s0, s1], and the values for those.
struct Applied {
  std::string results, operands;
  std::string asMap() const {
    return "affine_map<(d0, d1)[s0, s1] -> (" + results + ")>" + operands;
  }
};

class NestWriter : public TextWriter {
public:
  using TextWriter::TextWriter;
  /// Returns a value of the block.
  std::string addBlock(Scope scope);

private:
  std::string operand(const Scope &scope, int64_t low, int64_t high) {
    return random.chance(50) ? recent(scope.all)
                             : constant(random.between(low, high));
  }
  std::string expression(const Names &leaves, unsigned depth);
  std::string expressions(const Names &leaves, int64_t most, int64_t offset);
  Applied apply(const Scope &scope, const Names &dims, int64_t most,
                int64_t offset = 0);
  std::string inlined(const Scope &scope, int64_t most, int64_t offset);
  std::string comparison(const Scope &scope) {
    return op("arith.cmpi $0, $1, $2 : index",
              {predicate(), recent(scope.all), operand(scope, -2, 9)});
  }
  void addScalar(Scope &scope);
  void addAccess(Scope &scope);
  void addAffineFor(Scope &scope);
  void addAffineParallel(Scope &scope);
  void addGuard(Scope &scope);
  void addSCFLoop(Scope &scope);
  void addLaunch(Scope scope);

  int statementsLeft = 24;
};

} // namespace

/// The last of `leaves` is a symbol.
std::string NestWriter::expression(const Names &leaves, unsigned depth) {
  if (depth == 0 || random.chance(30))
    return random.chance(25) ? std::to_string(random.between(-4, 8))
                             : random.oneOf(leaves);
  std::string lhs = expression(leaves, depth - 1);
  switch (random.between(0, 5)) {
  case 0:
  case 1:
    return "(" + lhs + " + " + expression(leaves, depth - 1) + ")";
  case 2:
    return "(" + lhs + " - " + expression(leaves, depth - 1) + ")";
  case 3:
    return fill("($0 * $1)", {lhs, random.oneOf({-2, -1, 2, 3, 4, 8})});
  default:
    std::string op = random.oneOf({"floordiv", "ceildiv", "mod"});
    return fill("($0 $1 $2)",
                {lhs, op,
                 random.chance(8)
                     ? leaves.back()
                     : std::to_string(random.oneOf({2, 3, 4, 8}))});
  }
}

std::string NestWriter::expressions(const Names &leaves, int64_t most,
                                    int64_t offset) {
  Names results(random.chance(40) ? random.between(1, most) : 1);
  for (std::string &result : results) {
    result = expression(leaves, random.between(0, 3));
    result += " + " + std::to_string(random.between(0, offset));
  }
  return llvm::join(results, ", ");
}

Applied NestWriter::apply(const Scope &scope, const Names &dims, int64_t most,
                          int64_t offset) {
  Names used = {recent(dims), recent(dims), recent(scope.symbols),
                recent(scope.symbols)};
  return {expressions({"d0", "d0", "d1", "s0", "s1"}, most, offset),
          fill("($0, $1)[$2, $3]", {used[0], used[1], used[2], used[3]})};
}

std::string NestWriter::inlined(const Scope &scope, int64_t most,
                                int64_t offset) {
  Names leaves = {recent(scope.dims), recent(scope.dims),
                  recent(scope.symbols)};
  for (std::string &leaf : leaves)
    if (llvm::is_contained(scope.symbols, leaf))
      leaf = fill("symbol($0)", {leaf});
  return expressions(leaves, most, offset);
}

void NestWriter::addScalar(Scope &scope) {
  int64_t kind = random.between(0, 9);
  if (kind < 2) {
    scope.addDim(op("affine.apply " + apply(scope, scope.dims, 1).asMap()));
  } else if (kind < 5) {
    scope.all.push_back(
        op("affine.$0 $1",
           {pick({"min", "max"}), apply(scope, scope.all, 3, 4).asMap()}));
  } else if (kind < 8) {
    scope.all.push_back(
        op("arith.$0 $1, $2 : index",
           {random.oneOf({"addi", "subi", "muli", "minsi", "maxsi", "minui",
                          "maxui", "andi", "divsi", "remsi", "remui",
                          "floordivsi", "ceildivsi"}),
            recent(scope.all), operand(scope, -2, 8)}));
  } else if (kind < 9) {
    scope.all.push_back(
        op("arith.select $0, $1, $2 : index",
           {comparison(scope), recent(scope.all), recent(scope.all)}));
  } else {
    std::string narrow =
        op("arith.index_cast " + recent(scope.all) + " : index to i4");
    scope.all.push_back(
        op("arith.$0 $1 : i4 to index",
           {random.oneOf({"index_cast", "index_castui"}), narrow}));
  }
  if (scope.depth == 0) {
    scope.symbols.push_back(scope.all.back());
    scope.dims.push_back(scope.all.back());
  }
}

void NestWriter::addAccess(Scope &scope) {
  std::string place = random.oneOf({"%p", "%q"});
  place += "[" + inlined(scope, 1, 0) + " + 48] : memref<128xindex>";
  if (random.chance(50))
    line("affine.store " + recent(scope.all) + ", " + place);
  else
    see(op("affine.load " + place));
}

void NestWriter::addAffineFor(Scope &scope) {
  Applied lower = apply(scope, scope.dims, 2, 2);
  Applied upper = apply(scope, scope.dims, 3, 9);
  if (random.chance(40))
    lower.results = std::to_string(random.between(-3, 3));
  if (random.chance(30))
    upper.results = std::to_string(random.between(0, 12));
  else if (random.chance(20))
    upper = {fill("$0 + $1", {lower.results, random.between(0, 4)}),
             lower.operands};
  Scope inner = scope;
  inner.addDim(fresh());
  std::string header = fill("affine.for $0 = max $1 to min $2 step $3",
                            {inner.all.back(), lower.asMap(), upper.asMap(),
                             random.oneOf({1, 1, 2, 3, 4})});
  if (random.chance(60)) {
    line(header + " {");
    addBlock(inner);
    return line("}");
  }
  Names names = {fresh(), fresh(), fresh(), recent(scope.all),
                 recent(scope.all)};
  line("$1:2 = $0 iter_args($2 = $4, $3 = $5) -> (index, index) {",
       {header, names[0], names[1], names[2], names[3], names[4]});
  inner.all.insert(inner.all.end(), {names[1], names[2]});
  Names yielded = {random.chance(50) ? addBlock(inner) : recent(inner.all),
                   recent(inner.all)};
  line("affine.yield " + llvm::join(yielded, ", ") + " : index, index }");
  scope.all.insert(scope.all.end(), {names[0] + "#0", names[0] + "#1"});
}

void NestWriter::addAffineParallel(Scope &scope) {
  Scope inner = scope;
  Names variables, lower, upper, steps;
  for (int64_t i = random.between(1, 2); i != 0; --i) {
    inner.addDim(variables.emplace_back(fresh()));
    lower.push_back(random.chance(50) ? "1"
                                      : "max(" + inlined(scope, 2, 1) + ")");
    upper.push_back(random.chance(40) ? "3"
                                      : "min(" + inlined(scope, 2, 6) + ")");
    steps.push_back(std::to_string(random.between(1, 3)));
  }
  std::string sum = op("affine.parallel ($0) = ($1) to ($2) step ($3) reduce "
                       "(\"addi\") -> i64 {",
                       {llvm::join(variables, ", "), llvm::join(lower, ", "),
                        llvm::join(upper, ", "), llvm::join(steps, ", ")});
  line("affine.yield " +
       op("arith.index_cast " + addBlock(inner) + " : index to i64") +
       " : i64 }");
  scope.all.push_back(op("arith.index_cast " + sum + " : i64 to index"));
}

void NestWriter::addGuard(Scope &scope) {
  std::string dialect = random.oneOf({"affine", "scf"});
  std::string condition;
  if (dialect == "scf") {
    condition = comparison(scope);
    if (random.chance(30)) {
      std::string other = comparison(scope);
      condition = op("arith.$0 $1, $2 : i1",
                     {random.oneOf({"andi", "ori"}), condition, other});
    }
  } else {
    Names constraints(random.between(1, 3));
    for (std::string &constraint : constraints) {
      constraint = expression({"d0", "d0", "d1", "s0", "s1"}, 2);
      constraint += random.chance(20) ? " == 0" : " >= 0";
    }
    condition = "affine_set<(d0, d1)[s0, s1] : (" +
                llvm::join(constraints, ", ") + ")>" +
                apply(scope, scope.dims, 1).operands;
  }
  std::string result = op(dialect + ".if " + condition + " -> index {");
  for (const char *end : {"} else {", "}"})
    line("$0.yield $1 : index $2", {dialect, addBlock(scope), end});
  scope.all.push_back(result);
}

void NestWriter::addSCFLoop(Scope &scope) {
  Names parts = {fresh(),
                 operand(scope, -3, 3),
                 operand(scope, 0, 12),
                 random.chance(15) ? recent(scope.all)
                                   : constant(random.between(1, 8)),
                 fresh(),
                 recent(scope.all)};
  Scope inner = scope;
  inner.all.push_back(parts[0]);
  auto spell = [&](const char *pattern) {
    return fill(pattern,
                {parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]});
  };
  if (random.chance(40)) {
    line(spell(random.oneOf({"scf.parallel ($0, $4) = ($1, $1) to ($2, "
                             "$5) step ($3, $3) {",
                             "scf.forall ($4, $0) = ($1, $1) to ($5, $2) "
                             "step (4, $3) {"})));
    inner.all.push_back(parts[4]);
    addBlock(inner);
    return line("}");
  }
  inner.all.push_back(parts[4]);
  scope.all.push_back(
      op(spell("scf.for $0 = $1 to $2 step $3 iter_args($4 = $5) -> index {")));
  line("scf.yield " + addBlock(inner) + " : index }");
}

void NestWriter::addLaunch(Scope scope) {
  Names sizes = {operand(scope, 1, 3), operand(scope, 1, 4), constant(1),
                 fresh()};
  line("gpu.launch blocks($3a, $3b, $3c) in ($3d = $0, $3e = $2, $3f = "
       "$2) "
       "threads($3g, $3h, $3i) in ($3j = $1, $3k = $2, $3l = $2) {",
       {sizes[0], sizes[1], sizes[2], sizes[3]});
  scope.isInLaunch = true;
  scope.all.push_back(sizes[3] + "a");
  for (const char *id : {"gpu.block_dim x", "gpu.thread_id x"})
    scope.all.push_back(op(id));
  addBlock(scope);
  line("gpu.terminator }");
}

std::string NestWriter::addBlock(Scope scope) {
  size_t numOutside = scope.all.size();
  for (int64_t count = random.between(1, 4); count != 0 && --statementsLeft > 0;
       --count) {
    int64_t kind = random.between(0, scope.depth < 3 ? 20 : 8);
    unsigned isNested = kind > 8;
    scope.depth += isNested;
    if (kind < 7)
      addScalar(scope);
    else if (kind < 9)
      addAccess(scope);
    else if (kind < 13)
      addAffineFor(scope);
    else if (kind < 14)
      addAffineParallel(scope);
    else if (kind < 17)
      addGuard(scope);
    else if (kind < 20 || scope.isInLaunch)
      addSCFLoop(scope);
    else
      addLaunch(scope);
    scope.depth -= isNested;
  }
  for (size_t i = numOutside - 1; i != scope.all.size(); ++i)
    if (random.chance(70))
      see(scope.all[i]);
  return recent(scope.all);
}

std::string generateLoopNest(Random &random, const ProgramOptions &) {
  NestWriter writer(random);
  writer.line("func.func @f(%m: index, %n: index, %p: memref<128xindex>, "
              "%q: memref<128xindex>) -> index {");
  Names symbols = {writer.constant(random.between(1, 8)), "%m", "%n"};
  writer.line("return " + writer.addBlock({symbols, symbols, symbols}) +
              " : index }");
  return writer.finish();
}

} // namespace mlir::ext::fuzz
