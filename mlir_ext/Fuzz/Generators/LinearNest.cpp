//===- LinearNest.cpp - Random nests without a division -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

namespace mlir::ext::fuzz {
namespace {

class LinearNestWriter : public TextWriter {
public:
  using TextWriter::TextWriter;
  std::string write();

private:
  struct Variable {
    std::string name;
    /// Both are included.
    int64_t low, high;
  };
  /// Returns a bound map with its operand. The results of a lower bound lie
  /// below `split`, and those of an upper bound do not, so that the loop runs.
  /// Widens the range of `inner` to hold them.
  std::string bound(const Variable &outer, int64_t split, bool isUpper,
                    Variable &inner);
  void addStatement(Names &dims);
  void addLoop(std::vector<Variable> variables, Names dims);
};

} // namespace

std::string LinearNestWriter::bound(const Variable &outer, int64_t split,
                                    bool isUpper, Variable &inner) {
  std::string results;
  for (int64_t count = random.between(1, 3); count != 0; --count) {
    int64_t factor = random.oneOf({0, 0, 1, 1, -1, 2});
    int64_t low = std::min(factor * outer.low, factor * outer.high);
    int64_t high = std::max(factor * outer.low, factor * outer.high);
    int64_t slack = random.between(0, 5);
    int64_t offset = isUpper ? split - low + slack : split - 1 - high - slack;
    inner.low = std::min(inner.low, low + offset);
    inner.high = std::max(inner.high, high + offset);
    results +=
        fill("$0i * $1 + $2", {results.empty() ? "" : ", ", factor, offset});
  }
  return fill("$0 affine_map<(i) -> ($1)>($2)",
              {isUpper ? "min" : "max", results, outer.name});
}

void LinearNestWriter::addStatement(Names &dims) {
  auto sum = [&](const std::string &first, const std::string &second,
                 const char *symbol) {
    return fill("$0 * $1 + $2 * $3 + $4 * $5 + $6",
                {first, random.between(-1, 2), second, random.between(-1, 1),
                 symbol, random.between(0, 1), random.between(-2, 4)});
  };
  std::string operands =
      fill("($0, $1)[$2]", {recent(dims), recent(dims), pick({"%n", "%four"})});
  switch (random.between(0, 3)) {
  case 0:
    see(dims.emplace_back(op("affine.apply affine_map<(a, b)[s] -> ($0)>$1",
                             {sum("a", "b", "s"), operands})));
    break;
  case 1:
    see(op("affine.$0 affine_map<(a, b)[s] -> ($1, $2)>$3",
           {pick({"min", "max"}), sum("a", "b", "s"), sum("a", "b", "s"),
            operands}));
    break;
  case 2:
    line("affine.if affine_set<(a, b)[s] : ($0 >= 0)>$1 {",
         {sum("a", "b", "s"), operands});
    see(recent(dims));
    line("}");
    break;
  default:
    line("affine.store %n, %out[$0 + 200] : memref<400xindex>",
         {sum(recent(dims), recent(dims), "symbol(%four)")});
  }
}

void LinearNestWriter::addLoop(std::vector<Variable> variables, Names dims) {
  int64_t split = random.between(1, 3);
  Variable inner = {fresh(), split - 1, split};
  if (variables.empty() || random.chance(20)) {
    inner.high += random.between(0, 4);
    line("affine.for $0 = $1 to $2 {", {inner.name, inner.low, inner.high + 1});
  } else {
    Variable outer = random.oneOf(variables);
    line("affine.for $0 = $1 to $2 step $3 {",
         {inner.name, bound(outer, split, /*isUpper=*/false, inner),
          bound(outer, split, /*isUpper=*/true, inner),
          random.oneOf({1, 1, 2})});
  }
  variables.push_back(inner);
  dims.push_back(inner.name);
  for (int64_t count = random.between(1, 3); count != 0; --count)
    if (variables.size() < 3 && random.chance(variables.size() == 1 ? 70 : 20))
      addLoop(variables, dims);
    else
      addStatement(dims);
  line("}");
}

std::string LinearNestWriter::write() {
  line("func.func @f(%n: index, %out: memref<400xindex>) {\n%four = "
       "arith.constant 4 : index");
  addLoop({}, {});
  line("return }");
  return finish();
}

std::string generateLinearNest(Random &random, const ProgramOptions &) {
  return LinearNestWriter(random).write();
}

} // namespace mlir::ext::fuzz
