//===- Assumptions.cpp - Control flow that states facts -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

static void writeAssumption(Writer &w) {
  w.line(w.random.chance(65) ? "cf.assert $0, \"check $1\""
                             : "llvm.intr.assume $0 : i1",
         {w.condition(), w.random.between(0, 99)});
  w.probe(w.integer());
}

static std::string addTo(Writer &w, const Val &index, int64_t amount) {
  return w.op(
      w.pick({"arith.addi $0, $1 : index",
              "arith.addi $1, $0 overflow<nsw> : index", "index.add $0, $1",
              "affine.apply affine_map<(x) -> (x + $2)>($0)"}),
      {index, w.number(amount), amount});
}

static void writeInside(Writer &w, const Val &value) {
  w.probe(value);
  w.write(w.isDeep() ? 0 : w.random.between(0, 2));
}

static void writeCounter(Writer &w) {
  Val result = w.name(kIndex), variable = w.name(kIndex),
      counter = w.name(kIndex);
  bool isAffine = w.random.chance(30);
  int64_t first = w.random.between(-2, isAffine ? 9 : 3),
          step = w.random.between(1, 4);
  Val end = w.clamp(w.integer("index"), -3, 12);
  w.line("$0 = $1.for $2 = $3 to $4 step $5 iter_args($6 = $7) -> index {",
         {result, isAffine ? "affine" : "scf", variable,
          w.mixed(first, !isAffine), isAffine ? "9" : end.name,
          w.mixed(step, !isAffine), counter, w.other(end)});
  w.scope({variable, counter}, [&] {
    writeInside(w, counter);
    w.line("$0.yield $1 : index }",
           {isAffine ? "affine" : "scf",
            w.random.chance(80) ? addTo(w, counter, w.random.between(-3, 8))
                                : w.op("arith.subi $0, $1 : index",
                                       {counter, w.integer("index")})});
  });
  w.add(result);
}

/// Its counter may wrap within a run, so a second one ends it.
static void writeCountingWhile(Writer &w) {
  Val start = w.integer(w.pick({"i8", "i8", "index"}));
  const Ty &type = start.type;
  auto advance = [&](const Val &value) {
    return w.op("arith.$0 $1, $2 $3 : $4",
                {w.pick({"addi", "addi", "subi"}), value,
                 w.number(w.random.oneOf({1, 1, -1, 3, -5, 48}), type.element),
                 w.maybe(33, "overflow<nsw>"), type});
  };
  std::string limit = w.other(start);
  Val result = w.name(type), counter = w.name(type), rounds = w.name(kIndex);
  w.line(
      "$0, $1 = scf.while ($2 = $3, $4 = $5) : ($6, index) -> ($6, index) {",
      {result, w.fresh(), counter, w.other(start), rounds, w.number(0), type});
  bool addsFirst = w.random.chance(30);
  std::string passed = addsFirst ? advance(counter) : counter.name;
  w.line(
      "scf.condition($0) $1, $2 : $3, index } do {\n^bb0($4: $3, $2: index):",
      {w.op("arith.andi $0, $1 : i1",
            {w.op("arith.cmpi $0, $1, $2 : $3",
                  {w.predicate(), passed, limit, type}),
             w.op("arith.cmpi slt, $0, $1 : index", {rounds, w.number(7)})}),
       passed, rounds, type, counter});
  w.scope({rounds, counter}, [&] {
    w.TextWriter::probe(counter.name, limit, type.element);
    writeInside(w, counter);
    w.line("scf.yield $0, $1 : $2, index }",
           {addsFirst ? counter.name : advance(counter), addTo(w, rounds, 1),
            type});
  });
  w.TextWriter::probe(w.add(result).name, limit, type.element);
}

/// The guard may or may not repeat the test of the loop.
static void writeGuardedLoop(Writer &w) {
  std::string variable = w.fresh();
  if (w.random.chance(40)) {
    w.line("affine.if affine_set<()[n] : (n >= $0)>()[$1] { affine.for $2 = $3 "
           "to min affine_map<()[n] -> (n, 5)>()[$1] {",
           {w.random.between(0, 3), w.getArgument(kIndex), variable,
            w.random.between(0, 2)});
  } else {
    Val lower = w.clamp(w.integer("index"), -4, 4);
    Val upper = w.clamp(w.integer("index"), -4, 6);
    w.line("scf.if $0 { scf.for $1 = $2 to $3 step $4 {",
           {w.op("arith.cmpi $0, $1, $2 : index",
                 {w.predicate(), lower,
                  w.random.chance(70) ? upper.name : w.other(upper)}),
            variable, lower, upper, w.number(w.random.between(1, 2))});
  }
  w.see(variable);
  w.line("} }");
}

/// What holds on the way into a loop of blocks, and round it.
static void writeLoopOfBlocks(Writer &w) {
  Val round = w.name(kIndex);
  w.line("scf.execute_region {");
  w.line("cf.cond_br $0, ^again($1 : index), ^end\n^again($2: index):",
         {w.condition(), w.number(0), round});
  w.scope(round, [&] {
    writeInside(w, w.integer());
    std::string next = addTo(w, round, 1);
    w.line("cf.cond_br $0, ^again($1 : index), ^end\n^end:",
           {w.op("arith.cmpi slt, $0, $1 : index", {next, w.number(2)}), next});
  });
  w.scope({}, [&] { w.probe(w.integer()); });
  w.line("scf.yield }");
}

/// Each side of a switch compares the flag with a number near the cases.
static void writeCases(Writer &w) {
  Val flag = w.clamp(w.integer("i8"), -2, 4);
  int64_t first = w.random.between(-1, 1);
  w.line("scf.execute_region {\ncf.switch $0 : i8, [default: ^other, $1: "
         "^first, $2: ^second]",
         {flag, first, first + w.random.between(1, 3)});
  for (const char *label : {"^other:", "^first:", "^second:"}) {
    w.line(label);
    w.TextWriter::probe(flag.name, w.number(w.random.between(-1, 3), "i8"),
                        "i8");
    w.line("scf.yield");
  }
  w.line("}");
}

/// What all calls pass is known in a private function.
static void writeCalls(Writer &w) {
  if (w.isDeep())
    return;
  std::string symbol = "@callee" + w.fresh().substr(2);
  std::vector<Val> arguments = w.addCallee(symbol);
  auto pass = [&](size_t i) {
    const Ty &type = arguments[i].type;
    if (type.kind == Kind::Tensor && w.random.chance(50))
      return w.op("tensor.empty($0) : $1", {w.dynamicSizes(type), type});
    if (type.kind != Kind::Scalar || type.isFloat())
      return w.get(type).name;
    Val x = w.integer(type.element);
    return w.random.chance(50)
               ? w.other(x)
               : w.op("arith.muli $0, $1 : $2",
                      {w.clamp(x, -1, 0),
                       w.number(w.random.oneOf({2, 4, 6}), type.element),
                       type});
  };
  for (int64_t count = w.random.between(1, 2); count != 0; --count)
    w.line(
        "func.call $0($1) : ($2) -> ()",
        {symbol, list(arguments.size(), pass),
         list(arguments.size(), [&](size_t i) { return arguments[i].type; })});
}

ArrayRef<Recipe> getAssumptionRecipes() {
  static const Recipe recipes[] = {
      writeAssumption,  writeAssumption,   writeCounter, writeCountingWhile,
      writeGuardedLoop, writeLoopOfBlocks, writeCases,   writeCalls};
  return recipes;
}

} // namespace mlir::ext::fuzz
