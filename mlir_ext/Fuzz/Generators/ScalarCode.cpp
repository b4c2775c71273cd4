//===- ScalarCode.cpp - Random arithmetic and control flow ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Fuzz/Generators/ProgramText.h"

#include <vector>

namespace mlir::ext::test {
namespace {

class ScalarCodeWriter : public ProgramText {
public:
  ScalarCodeWriter(Choices &choices, const ScalarCodeShape &shape)
      : choices(choices), shape(shape) {}
  void addFunction(unsigned number);

private:
  /// Each step takes the running value, and returns the next.
  std::string addStatements(std::string value, unsigned count, unsigned depth);
  std::string addPlain(const std::string &value);
  std::string addRedundant(const std::string &value);
  std::string addRegion(const std::string &value, unsigned depth);
  std::string addDiamond(const std::string &value);
  std::string binary(const char *op, const std::string &lhs,
                     const std::string &rhs) {
    return define(text("arith.{0} {1}, {2} : i32", op, lhs, rhs));
  }
  std::string condition(const std::string &value) {
    if (choices.chance(shape.redundancy))
      return constant(choices.between(0, 1), "i1");
    return define(text("arith.cmpi sgt, {0}, %y : i32", value));
  }

  Choices &choices;
  const ScalarCodeShape &shape;
};

} // namespace

std::string ScalarCodeWriter::addPlain(const std::string &value) {
  std::string product = binary("muli", value, choices.oneOf({"%x", "%y"}));
  if (choices.chance(25))
    add(text("memref.store {0}, %out[] : memref<i32>", product));
  const char *op = choices.oneOf({"addi", "subi", "xori", "maxsi"});
  return binary(op, product,
                choices.chance(25) ? define("memref.load %out[] : memref<i32>")
                                   : "%y");
}

std::string ScalarCodeWriter::addRedundant(const std::string &value) {
  std::string first = constant(choices.between(-2, 4), "i32");
  std::string second = constant(choices.between(-2, 4), "i32");
  switch (choices.between(0, 4)) {
  case 0:
    return binary("addi", value, binary("muli", first, second));
  case 1:
    return binary("subi", binary("addi", first, value), second);
  case 2:
    return binary("xori", binary("xori", value, "%x"), "%x");
  case 3:
    return define(text("arith.select {0}, {1}, {2} : i32", condition(value),
                       value, first));
  default:
    binary("ori", binary("muli", value, first), second);
    return value;
  }
}

std::string ScalarCodeWriter::addRegion(const std::string &value,
                                        unsigned depth) {
  auto addBody = [&](const std::string &input, const char *end) {
    unsigned count = choices.between(0, 3);
    add(text("scf.yield {0} : i32 {1}", addStatements(input, count, depth + 1),
             end));
  };
  if (choices.chance(50)) {
    std::string result = define("scf.if " + condition(value) + " -> i32 {");
    addBody(value, "} else {");
    addBody(value, "}");
    return result;
  }
  std::string end = choices.chance(shape.redundancy)
                        ? constant(choices.between(0, 2), "i32")
                        : "%trips";
  std::string carried = fresh();
  std::string counter = fresh();
  std::string result = define(text("scf.for {0} = %zero to {1} step %one "
                                   "iter_args({2} = {3}) -> i32 : i32 {{",
                                   counter, end, carried, value));
  addBody(carried, "}");
  return result;
}

std::string ScalarCodeWriter::addDiamond(const std::string &value) {
  std::string label = "^" + fresh().substr(1);
  add(text("cf.cond_br {0}, {1}a, {1}b", condition(value), label));
  std::vector<char> sides = {'a', 'b'};
  if (choices.chance(shape.redundancy))
    sides.push_back('u');
  for (char side : sides) {
    add(label + side + ":");
    std::string computed = addStatements(value, choices.between(0, 2), 1);
    add(text("cf.br {0}({1}, {2} : i32, i32)", label, computed,
             addPlain(value)));
  }
  std::string used = fresh();
  std::string perhapsUsed = fresh();
  add(text("{0}({1}: i32, {2}: i32):", label, used, perhapsUsed));
  return choices.chance(shape.redundancy) ? used
                                          : binary("addi", used, perhapsUsed);
}

std::string ScalarCodeWriter::addStatements(std::string value, unsigned count,
                                            unsigned depth) {
  for (unsigned i = 0; i != count; ++i) {
    if (choices.chance(shape.redundancy))
      value = addRedundant(value);
    else if (depth < 3 && choices.chance(shape.regions))
      value = addPlain(addRegion(addPlain(value), depth));
    else if (depth == 0 && choices.chance(shape.branches))
      value = addDiamond(value);
    else
      value = addPlain(value);
  }
  return value;
}

void ScalarCodeWriter::addFunction(unsigned number) {
  add(text("func.func @f{0}(%x: i32, %y: i32, %out: memref<i32>) -> i32 {{",
           number));
  add("%zero = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n"
      "%three = arith.constant 3 : i32\n%trips = arith.andi %x, %three : i32");
  add(text("return {0} : i32 }",
           addStatements("%trips", shape.statementsPerFunction, 0)));
}

std::string generateScalarCode(Choices &choices, const ScalarCodeShape &shape) {
  ScalarCodeWriter writer(choices, shape);
  for (unsigned number = 0; number != shape.numFunctions; ++number)
    writer.addFunction(number);
  return writer.program;
}

} // namespace mlir::ext::test
