//===- ScalarCode.cpp - Random arithmetic and control flow ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

#include <vector>

namespace mlir::ext::fuzz {
namespace {

class ScalarCodeWriter : public TextWriter {
public:
  ScalarCodeWriter(Random &random, const ScalarCodeShape &shape)
      : TextWriter(random), shape(shape) {}
  void addFunction(unsigned number);

private:
  /// Each step takes the running value, and returns the next.
  std::string addStatements(std::string value, unsigned count, unsigned depth);
  std::string addPlain(const std::string &value);
  std::string addRedundant(const std::string &value);
  std::string addRegion(const std::string &value, unsigned depth);
  std::string addDiamond(const std::string &value);
  std::string binary(const char *name, const std::string &lhs,
                     const std::string &rhs) {
    return op("arith.$0 $1, $2 : i32", {name, lhs, rhs});
  }
  std::string condition(const std::string &value) {
    if (random.chance(shape.redundancy))
      return constant(random.between(0, 1), "i1");
    return op("arith.cmpi sgt, $0, %y : i32", {value});
  }

  const ScalarCodeShape &shape;
};

} // namespace

std::string ScalarCodeWriter::addPlain(const std::string &value) {
  std::string product = binary("muli", value, random.oneOf({"%x", "%y"}));
  if (random.chance(25))
    line("memref.store $0, %out[] : memref<i32>", {product});
  const char *name = random.oneOf({"addi", "subi", "xori", "maxsi"});
  return binary(name, product,
                random.chance(25) ? op("memref.load %out[] : memref<i32>")
                                  : "%y");
}

std::string ScalarCodeWriter::addRedundant(const std::string &value) {
  std::string first = constant(random.between(-2, 4), "i32");
  std::string second = constant(random.between(-2, 4), "i32");
  switch (random.between(0, 4)) {
  case 0:
    return binary("addi", value, binary("muli", first, second));
  case 1:
    return binary("subi", binary("addi", first, value), second);
  case 2:
    return binary("xori", binary("xori", value, "%x"), "%x");
  case 3:
    return op("arith.select $0, $1, $2 : i32",
              {condition(value), value, first});
  default:
    binary("ori", binary("muli", value, first), second);
    return value;
  }
}

std::string ScalarCodeWriter::addRegion(const std::string &value,
                                        unsigned depth) {
  auto addBody = [&](const std::string &input, const char *end) {
    unsigned count = random.between(0, 3);
    line("scf.yield $0 : i32 $1",
         {addStatements(input, count, depth + 1), end});
  };
  if (random.chance(50)) {
    std::string result = op("scf.if " + condition(value) + " -> i32 {");
    addBody(value, "} else {");
    addBody(value, "}");
    return result;
  }
  std::string end = random.chance(shape.redundancy)
                        ? constant(random.between(0, 2), "i32")
                        : "%trips";
  std::string carried = fresh();
  std::string counter = fresh();
  std::string result = op("scf.for $0 = %zero to $1 step %one "
                          "iter_args($2 = $3) -> i32 : i32 {",
                          {counter, end, carried, value});
  addBody(carried, "}");
  return result;
}

std::string ScalarCodeWriter::addDiamond(const std::string &value) {
  std::string label = "^" + fresh().substr(1);
  line("cf.cond_br $0, $1a, $1b", {condition(value), label});
  std::vector<char> sides = {'a', 'b'};
  if (random.chance(shape.redundancy))
    sides.push_back('u');
  for (char side : sides) {
    line(label + side + ":");
    std::string computed = addStatements(value, random.between(0, 2), 1);
    line("cf.br $0($1, $2 : i32, i32)", {label, computed, addPlain(value)});
  }
  std::string used = fresh();
  std::string perhapsUsed = fresh();
  line("$0($1: i32, $2: i32):", {label, used, perhapsUsed});
  return random.chance(shape.redundancy) ? used
                                         : binary("addi", used, perhapsUsed);
}

std::string ScalarCodeWriter::addStatements(std::string value, unsigned count,
                                            unsigned depth) {
  for (unsigned i = 0; i != count; ++i) {
    if (random.chance(shape.redundancy))
      value = addRedundant(value);
    else if (depth < 3 && random.chance(shape.regions))
      value = addPlain(addRegion(addPlain(value), depth));
    else if (depth == 0 && random.chance(shape.branches))
      value = addDiamond(value);
    else
      value = addPlain(value);
  }
  return value;
}

void ScalarCodeWriter::addFunction(unsigned number) {
  line("func.func @f$0(%x: i32, %y: i32, %out: memref<i32>) -> i32 {",
       {number});
  line("%zero = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n"
       "%three = arith.constant 3 : i32\n%trips = arith.andi %x, %three : i32");
  line("return $0 : i32 }",
       {addStatements("%trips", shape.statementsPerFunction, 0)});
}

std::string generateScalarCode(Random &random, const ScalarCodeShape &shape) {
  ScalarCodeWriter writer(random, shape);
  for (unsigned number = 0; number != shape.numFunctions; ++number)
    writer.addFunction(number);
  return writer.finish();
}

} // namespace mlir::ext::fuzz
