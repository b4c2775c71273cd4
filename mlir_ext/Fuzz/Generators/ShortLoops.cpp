//===- ShortLoops.cpp - Random loops that invite promotion ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

#include "llvm/Config/llvm-config.h"

namespace mlir::ext::fuzz {
namespace {

/// Inlining a loop puts other values in the place of its arguments and results,
/// and these may be no valid symbols.
class ShortLoopWriter : public TextWriter {
public:
  using TextWriter::TextWriter;
  std::string write();

private:
  struct Scope {
    /// Induction variables of affine loops are dimensions, and never symbols.
    Names all, symbols;
    bool isAtTop;
  };
  void addUse(Scope &scope);
  void addLoop(Scope &scope, unsigned depth);
  void addWideLoop();
  /// Returns a value of the block.
  std::string addBlock(Scope scope, unsigned depth);
};

} // namespace

void ShortLoopWriter::addUse(Scope &scope) {
  std::string symbol =
      random.chance(50) ? scope.symbols.back() : recent(scope.symbols);
  std::string result;
  if (scope.isAtTop && random.chance(30)) {
    std::string variable = fresh();
    line("affine.for $0 = 0 to min affine_map<()[s] -> (s, 3)>()[$1] {",
         {variable, symbol});
    see(variable);
    return line("}");
  }
  if (random.chance(60))
    result =
        op("affine.apply affine_map<()[n, s] -> ($0)>()[%n, $1]",
           {pick({"n floordiv s", "n mod s", "n ceildiv s", "n * s", "n + s"}),
            symbol});
  else
    result = op("affine.$0 affine_map<(d)[s] -> ($1, 3)>($2)[$3]",
                {pick({"min", "max"}), pick({"d floordiv s", "d * s", "d + s"}),
                 recent(scope.all), symbol});
  see(scope.all.emplace_back(result));
}

void ShortLoopWriter::addLoop(Scope &scope, unsigned depth) {
  Scope inner = scope;
  inner.isAtTop = false;
  std::string variable = inner.all.emplace_back(fresh());
  std::string initial =
      random.chance(50) ? scope.all.front() : recent(scope.all);
  int64_t lower = random.between(0, 2);
  int64_t upper = lower + random.oneOf({1, 1, 1, 0, 2});
  // With this, the loop may not run.
  std::string limit = random.chance(40) ? "%m" : constant(upper);
  auto carry = [&] {
    std::string carried = inner.all.emplace_back(fresh());
    // MLIR 21 takes every argument of an affine loop for a dimension.
    if (LLVM_VERSION_MAJOR >= 22)
      inner.symbols.push_back(carried);
    return carried;
  };
  auto getEnd = [&] {
    return op("arith.minsi $0, $1 : index", {limit, constant(upper)});
  };
  std::string result;
  switch (random.between(0, 4)) {
  case 0:
  case 1:
    result = op("affine.for $0 = $1 to min affine_map<()[m] -> (m, $2)>()[$3] "
                "iter_args($4 = $5) -> index {",
                {variable, lower, upper, limit, carry(), initial});
    line("affine.yield $0 : index }", {addBlock(inner, depth)});
    break;
  case 2:
    // No other reduction takes an index, and this one needs a single point.
    result = op("affine.parallel ($0) = ($1) to (min($2, symbol($3))) reduce "
                "(\"assign\") -> index {",
                {variable, lower, lower + 1, limit});
    line("affine.yield $0 : index }", {addBlock(inner, depth)});
    break;
  case 3:
    inner.symbols.push_back(variable);
    result = op("scf.for $0 = $1 to $2 step %c1 iter_args($3 = $4) -> index {",
                {variable, constant(lower), getEnd(), carry(), initial});
    line("scf.yield $0 : index }", {addBlock(inner, depth)});
    break;
  default:
    inner.symbols.push_back(variable);
    result =
        op("scf.parallel ($0) = ($1) to ($2) step (%c1) init ($3) -> index {",
           {variable, constant(lower), getEnd(), initial});
    line("scf.reduce($0 : index) {\n^bb0($1: index, $2: index):\n$3 = arith.$4 "
         "$1, $2 : index\nscf.reduce.return $3 : index } }",
         {addBlock(inner, depth), fresh(), fresh(), fresh(),
          pick({"addi", "maxsi", "minsi"})});
  }
  scope.all.push_back(result);
  scope.symbols.push_back(result);
  addUse(scope);
}

/// Its bounds are constants, whose difference does not fit in an index.
void ShortLoopWriter::addWideLoop() {
  int64_t unit = int64_t{1} << (options.hasNarrowIndex ? 28 : 60);
  Names bounds = {constant(-unit * random.between(4, 7)),
                  constant(unit * random.between(4, 5))};
  if (random.chance(25))
    std::swap(bounds[0], bounds[1]);
  std::string variable = fresh();
  line(pick({"scf.for $0 = $1 to $2 step $3 {",
             "scf.parallel ($0) = ($1) to ($2) step ($3) {"}),
       {variable, bounds[0], bounds[1], constant(unit * 2)});
  see(variable);
  line("}");
}

std::string ShortLoopWriter::addBlock(Scope scope, unsigned depth) {
  for (int64_t count = random.between(depth == 0, 2); count != 0; --count)
    if (depth < 2 && random.chance(depth == 0 ? 90 : 40))
      addLoop(scope, depth + 1);
    else
      addUse(scope);
  return random.chance(40) ? scope.all.front() : recent(scope.all);
}

std::string ShortLoopWriter::write() {
  line("func.func @f(%m: index, %n: index) {\n%c1 = arith.constant 1 : index");
  if (random.chance(15))
    addWideLoop();
  addBlock({{"%m", "%n"}, {"%m", "%n"}, /*isAtTop=*/true}, 0);
  line("affine.for %i = 1 to 4 {");
  addBlock({{"%i", "%n"}, {"%m", "%n"}, /*isAtTop=*/false}, 0);
  line("}\nreturn }");
  return finish();
}

std::string generateShortLoops(Random &random, const ProgramOptions &options) {
  return ShortLoopWriter(random, options).write();
}

} // namespace mlir::ext::fuzz
