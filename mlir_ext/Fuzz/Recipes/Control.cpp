//===- Control.cpp - Branches and loops -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

namespace {
/// The values that a region takes or gives.
struct Tuple {
  static Tuple draw(Writer &w) {
    Tuple tuple;
    for (size_t count = w.below(4); count != 0; --count)
      tuple.terms.push_back(
          w.name(w.random.chance(25)
                     ? kBool
                     : w.find(w.random.chance(80) ? Kind::Scalar : Kind::Tensor)
                           .type));
    return tuple;
  }

  Tuple rename(Writer &w) const {
    return {llvm::map_to_vector<3>(
        terms, [&](const Val &one) { return w.name(one.type); })};
  }
  std::string types() const {
    return list(terms.size(), [&](size_t i) { return terms[i].type; });
  }
  /// Values of the same types, as the operands of a terminator.
  std::string pick(Writer &w) const {
    std::string names =
        list(terms.size(), [&](size_t i) { return w.get(terms[i].type); });
    return terms.empty() ? "" : cat(names, " : ", types());
  }
  std::string initialize(Writer &w) const {
    return list(terms.size(), [&](size_t i) {
      return cat(terms[i], " = ", w.get(terms[i].type));
    });
  }
  std::string declare() const {
    return list(terms.size(),
                [&](size_t i) { return cat(terms[i], ": ", terms[i].type); });
  }
  std::string assign() const {
    return terms.empty() ? "" : list(terms) + " = ";
  }
  std::string arrow() const {
    return terms.empty() ? "" : cat(" -> (", types(), ")");
  }
  /// Leaves some out, as many patterns remove unused results.
  void addSome(Writer &w) const {
    for (const Val &value : terms)
      if (w.random.chance(80))
        w.add(value);
  }

  SmallVector<Val, 3> terms;
};
} // namespace

static void writeSome(Writer &w) {
  if (w.probes)
    w.probe(w.integer(w.pick({"", "index"})));
  w.write(w.isDeep() ? 0 : w.random.oneOf({0, 0, 1, 1, 2}));
  if (w.random.chance(35))
    w.observe(w.find(Kind::Scalar));
}

static void writeBody(Writer &w, ArrayRef<Val> arguments, StringRef yield,
                      const Tuple &results) {
  w.scope(arguments, [&] {
    writeSome(w);
    w.line(yield, " ", results.pick(w));
  });
}

static void writeIf(Writer &w) {
  Tuple results = Tuple::draw(w);
  bool isAffine = w.random.chance(15);
  StringRef yield = isAffine ? "affine.yield" : "scf.yield";
  w.line(results.assign(),
         isAffine ? cat("affine.if affine_set<()[s0] : (s0 * ",
                        w.random.between(-2, 2), " + ", w.random.between(-2, 2),
                        w.random.oneOf({" >= ", " == "}), "0)>()[",
                        w.get(kIndex), "]")
                  : cat("scf.if ", w.condition()),
         results.arrow(), " {");
  writeBody(w, {}, yield, results);
  if (!results.terms.empty() || w.random.chance(50)) {
    w.line("} else {");
    writeBody(w, {}, yield, results);
  }
  w.line("}");
  results.addSome(w);
}

static std::string drawBound(Writer &w, int64_t usual) {
  return w.random.chance(w.probes ? 50 : 20)
             ? w.get(kIndex).name
             : w.index(w.random.between(usual - 2, usual + 1));
}

static void writeFor(Writer &w) {
  Tuple results = Tuple::draw(w);
  Tuple carried = results.rename(w);
  bool isAffine = w.random.chance(30);
  Val variable =
      w.name(isAffine || w.random.chance(75) ? kIndex : Ty::scalar("i8"));
  std::string range =
      variable.type.element != "index"
          ? cat(w.get(variable.type), " to ", w.get(variable.type), " step ",
                w.get(variable.type))
          : cat(drawBound(w, 1), " to ", drawBound(w, 3), " step ",
                w.mixed(w.drawSize(), !isAffine));
  w.line(results.assign(), isAffine ? "affine.for " : "scf.for ", variable,
         " = ", range,
         results.terms.empty() ? ""
                               : cat(" iter_args(", carried.initialize(w), ")"),
         results.arrow(), isAffine ? "" : cat(" : ", variable.type), " {");
  carried.terms.push_back(variable);
  writeBody(w, carried.terms, isAffine ? "affine.yield" : "scf.yield", results);
  w.line("}");
  results.addSome(w);
}

/// A counter makes most of these end.
static void writeWhile(Writer &w) {
  Tuple inits = Tuple::draw(w);
  Tuple results = w.random.chance(60) ? inits.rename(w) : Tuple::draw(w);
  Val counter = w.name(kIndex);
  Val passed = w.name(kIndex);
  auto withCounter = [](const std::string &rest, StringRef first) {
    return cat(first, rest.empty() ? "" : ", ", rest);
  };
  auto pick = [&](const Tuple &tuple, const Val &first) {
    std::string picked = tuple.pick(w);
    return cat(
        withCounter(StringRef(picked).split(" : ").first.str(), first.name),
        " : ", withCounter(tuple.types(), "index"));
  };
  w.line(withCounter(list(results.terms), w.name(kIndex).name),
         " = scf.while (",
         withCounter(inits.initialize(w), cat(counter, " = ", w.index(0))),
         ") : (", withCounter(inits.types(), "index"), ") -> (",
         withCounter(results.types(), "index"), ") {");
  w.scope(inits.terms, [&] {
    writeSome(w);
    Val goesOn = w.define(kBool, "arith.cmpi slt, ", counter, ", ",
                          drawBound(w, 2), " : index");
    if (w.random.chance(40))
      writeIf(w);
    w.line("scf.condition(", goesOn, ") ", pick(results, counter));
  });
  Tuple arguments = results.rename(w);
  w.line("} do {\n^body(",
         withCounter(arguments.declare(), cat(passed, ": index")), "):");
  w.scope(arguments.terms, [&] {
    writeSome(w);
    w.line("scf.yield ", pick(inits, w.define(kIndex, "arith.addi ", passed,
                                              ", ", w.index(1), " : index")));
  });
  w.line("}");
  results.addSome(w);
}

static void writeSwitch(Writer &w) {
  Tuple results = Tuple::draw(w);
  w.line(results.assign(), "scf.index_switch ", drawBound(w, 1),
         results.terms.empty() ? "" : " -> ", results.types());
  for (size_t left = w.below(3) + 1; left-- != 0;) {
    w.line(left == 0 ? "default" : cat("case ", left - 1), " {");
    writeBody(w, {}, "scf.yield", results);
    w.line("}");
  }
  results.addSome(w);
}

static void writeParallel(Writer &w) {
  Tuple variables;
  for (size_t count = 1 + w.below(2); count != 0; --count)
    variables.terms.push_back(w.name(kIndex));
  size_t rank = variables.terms.size();
  StringRef op =
      w.random.oneOf({"scf.parallel", "scf.forall", "affine.parallel"});
  auto bounds = [&](int64_t low, int64_t high) {
    return list(rank, [&](size_t) {
      return w.mixed(w.random.between(low, high),
                     op == "scf.parallel" ||
                         (op == "scf.forall" && w.random.chance(40)));
    });
  };
  bool reduces = op != "scf.forall" && w.random.chance(50);
  Tuple results;
  if (reduces)
    results.terms.push_back(w.name(kIndex));
  w.line(results.assign(), op, " (", list(variables.terms), ") = (",
         bounds(-1, 1), ") to (", bounds(0, 4), ") step (", bounds(1, 3), ")",
         !reduces               ? ""
         : op == "scf.parallel" ? cat(" init (", w.get(kIndex), ")")
                                : " reduce (\"addi\")",
         results.arrow(), " {");
  w.scope(variables.terms, [&] {
    writeSome(w);
    if (!reduces)
      return w.observe(w.get(kIndex));
    if (op == "affine.parallel")
      return w.line("affine.yield ", results.pick(w));
    Tuple pair{{w.name(kIndex), w.name(kIndex)}};
    w.line("scf.reduce(", results.pick(w), ") {\n^pair(", pair.declare(), "):");
    w.line("scf.reduce.return ",
           w.define(kIndex, "arith.addi ", list(pair.terms), " : index"),
           " : index\n}");
  });
  w.line("}");
  results.addSome(w);
}

/// Blocks that branch only forwards, so that the region ends.
static void writeBranches(Writer &w) {
  Tuple results = Tuple::draw(w);
  std::vector<Tuple> blocks(1 + w.below(5));
  for (Tuple &block : llvm::drop_begin(blocks))
    block = w.random.chance(50) ? Tuple::draw(w) : Tuple();
  w.line(results.assign(), "scf.execute_region", results.arrow(), " {");
  Val flag = w.probes ? w.integer("i8") : w.get(Ty::scalar("i8"));
  std::string condition = w.condition();
  for (size_t number = 0; number != blocks.size(); ++number) {
    auto target = [&] {
      size_t next = number + 1 + w.below(blocks.size() - number - 1);
      return cat("^b", next,
                 blocks[next].terms.empty()
                     ? ""
                     : cat("(", blocks[next].pick(w), ")"));
    };
    if (number != 0)
      w.line("^b", number, "(", blocks[number].declare(), "):");
    w.scope(blocks[number].terms, [&] {
      if (w.random.chance(50))
        writeSome(w);
      size_t kind = number + 1 == blocks.size() ? 0 : w.below(8);
      if (kind == 0)
        w.line("scf.yield ", results.pick(w));
      else if (kind <= 2)
        w.line("cf.br ", target());
      else if (kind <= 5)
        w.line("cf.cond_br ", w.random.chance(60) ? condition : w.condition(),
               ", ", target(), ", ", target());
      else
        w.line("cf.switch ", flag, " : i8, [",
               list(1 + w.below(4),
                    [&](size_t i) {
                      return cat(i == 0 ? "default" : cat(i - w.below(2)), ": ",
                                 target());
                    }),
               "]");
    });
  }
  w.line("}");
  results.addSome(w);
}

ArrayRef<Recipe> getControlRecipes() {
  static const Recipe recipes[] = {
      writeIf,
      writeIf,
      writeIf,
      writeFor,
      writeFor,
      writeWhile,
      writeSwitch,
      writeParallel,
      writeBranches,
      [](Writer &w) {
        if (w.random.chance(25))
          return w.line("cf.assert ", w.get(kBool), ", \"check\"");
        w.define(kBool, "arith.xori ", w.get(kBool), ", ", w.getConstant(kBool),
                 " : i1");
      }};
  return recipes;
}

} // namespace mlir::ext::fuzz
