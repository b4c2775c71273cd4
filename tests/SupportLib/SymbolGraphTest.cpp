//===- SymbolGraphTest.cpp - References between functions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/SymbolGraph.h"
#include "mlir_ext/Support/Units.h"
#include "tests/support/TestContext.h"

#include "mlir/IR/SymbolTable.h"
#include "gtest/gtest.h"

namespace mlir::ext::detail {
namespace {

TEST(SymbolScanner, FindsWhatUpstreamFinds) {
  test::TestContext context;
  test::Module module = context.parse(R"(
    func.func private @callee()
    func.func @f() {
      "t.plain"() {to = @a, number = 1} : () -> ()
      "t.nested"() {to = [{inner = @b::@c}]} : () -> ()
      "t.dialect"() {to = #llvm.blockaddress<function = @d, tag = <id = 0>>} : () -> ()
      "t.property"() <{to = @e}> : () -> ()
      func.call @callee() : () -> ()
      func.call @callee() : () -> ()
      return
    })");
  std::vector<std::pair<Operation *, SymbolRefAttr>> ours, upstream;
  SymbolScanner().forEachUse(*module, [&](Operation *op, SymbolRefAttr symbol) {
    // Upstream does not look at the properties of an unregistered op.
    if (symbol.getLeafReference() != "e")
      ours.emplace_back(op, symbol);
  });
  auto uses = SymbolTable::getSymbolUses(&module->getBodyRegion());
  for (const SymbolTable::SymbolUse &use : *uses)
    upstream.emplace_back(use.getUser(), use.getSymbolRef());
  EXPECT_EQ(ours.size(), 5U);
  EXPECT_EQ(ours, upstream);
  EXPECT_EQ(SymbolScanner().getUsedNames(*module).size(), 6U);
}

TEST(SymbolScanner, LooksIntoTypes) {
  test::TestContext context;
  test::Module module = context.parse(R"(
    %0 = "t.result"() : () -> tuple<tensor<4xf32, @a>>
    "t.region"() ({
    ^entry(%plain: tensor<4xf32>, %argument: tensor<4xf32, @b>):
      "t.end"() : () -> ()
    }) : () -> ())");
  std::string names;
  for (StringAttr name : SymbolScanner().getUsedNames(*module))
    names += name.str();
  EXPECT_EQ(names, "ab");
}

struct Calls : testing::Test {
  /// Each entry is the name of a function, and then the names that it uses.
  void build(ArrayRef<StringRef> functions) {
    std::string text;
    for (StringRef names : functions) {
      text += "func.func @" + names.take_front().str() + "() {";
      for (char name : names.drop_front())
        text += std::string("\"t.use\"() {to = @") + name + "} : () -> ()\n";
      text += "return }";
    }
    module = context.parse(text);
    for (Operation *unit : collectUnits(module->getBodyRegion()))
      graph.add(unit, SymbolScanner().getUsedNames(unit));
  }
  static std::string getName(Operation *op) {
    return SymbolGraph::getName(op).str();
  }

  test::TestContext context;
  test::Module module;
  SymbolGraph graph;
};

TEST_F(Calls, WavesPutCalleesFirstAndLeaveOutCycles) {
  build({"abc", "bc", "ccz", "de", "ed", "fd", "x", "gx", "h"});
  std::string order;
  for (const auto &wave :
       graph.sortIntoWaves([](Operation *op) { return getName(op) == "x"; })) {
    for (Operation *unit : wave)
      order += getName(unit);
    order += ' ';
  }
  EXPECT_EQ(order, "ch b a ");
}

TEST_F(Calls, ADependentHearsOfTheFirstNameThatItLeadsTo) {
  build({"ab", "bcd", "c", "d", "ed", "f"});
  std::map<std::string, size_t> found;
  graph.forEachDependent(
      {StringAttr::get(&context, "c"), StringAttr::get(&context, "d")},
      [&](Operation *unit, size_t first) { found[getName(unit)] = first; });
  EXPECT_EQ(found, (decltype(found){{"a", 0}, {"b", 0}, {"e", 1}}));
}

} // namespace
} // namespace mlir::ext::detail
