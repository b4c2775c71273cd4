//===- PreconditionTest.cpp - Attempts that are not made ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/Precondition.h"
#include "tests/Rewrite/DriverTest.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::test {
namespace {

struct Preconditions : DriverTest {
  /// The tags of the `t.a` ops in `body` on which a pattern with `needs` is
  /// tried.
  std::string findTried(ArrayRef<Precondition> needs) {
    module = context.parse(R"(
      func.func @f(%a: i32, %b: i32, %open: tensor<?xf32>, %fixed: memref<4xf32>) {
        %one = arith.constant 1 : i32
        %made = "t.maker"() : () -> i32
        "t.a"(%a, %b, %fixed) {tag = "plain"} : (i32, i32, memref<4xf32>) -> ()
        "t.a"(%a, %one) {tag = "constant"} : (i32, i32) -> ()
        "t.a"(%open) {tag = "dynamic"} : (tensor<?xf32>) -> ()
        "t.a"(%a, %b, %a) {tag = "repeated"} : (i32, i32, i32) -> ()
        "t.a"() {tag = "unused"} : () -> i32
        "t.a"(%made, %one) {tag = "made"} : (i32, i32) -> ()
        return
      })");
    SmallVector<StringRef> tried;
    addPattern("Watcher", "t.a", [&](Operation *op, PatternRewriter &) {
      tried.push_back(cast<StringAttr>(op->getDiscardableAttr("tag")));
      return failure();
    });
    for (Precondition precondition : needs)
      addPrecondition(*patterns.getNativePatterns().back(), precondition);
    config.greedy.setUseTopDownTraversal();
    EXPECT_TRUE(converges());
    return llvm::join(tried, " ");
  }
};

TEST_F(Preconditions, None) {
  EXPECT_EQ(findTried({}), "plain constant dynamic repeated unused made");
}
TEST_F(Preconditions, Constant) {
  EXPECT_EQ(findTried(Precondition::constantOperand()), "constant made");
}
TEST_F(Preconditions, Dynamic) {
  EXPECT_EQ(findTried(Precondition::dynamicShape()), "dynamic");
}
TEST_F(Preconditions, Repeated) {
  EXPECT_EQ(findTried(Precondition::repeatedOperand()), "repeated");
}
TEST_F(Preconditions, Either) {
  EXPECT_EQ(
      findTried(Precondition::unusedResult() | Precondition::dynamicShape()),
      "dynamic unused");
}
TEST_F(Preconditions, Both) {
  EXPECT_EQ(findTried({Precondition::constantOperand(),
                       Precondition::operandFrom("t.maker")}),
            "made");
}

TEST_F(Preconditions, AFalseOneIsFoundOut) {
  parseBody(R"("t.a"(%a) : (i32) -> ())");
  addRenaming("t.a", "t.b");
  addPrecondition(*patterns.getNativePatterns().back(),
                  Precondition::constantOperand());
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.a"), 1U);
  config.checkPredictions = true;
  EXPECT_FALSE(converges());
  EXPECT_THAT(context.diagnostics,
              HasSubstr("t.a to t.b was predicted to fail"));
}

struct Nests : DriverTest {
  Nests() {
    parseBody(R"(
      "t.loop"() ({ "t.far"() : () -> ()  "t.idle"(%a) : (i32) -> () }) : () -> ()
      "t.gap"() : () -> ()
      "t.loop"() ({ "t.a"() : () -> () }) : () -> ())");
    config.greedy.setUseTopDownTraversal();
    addRenaming("t.a", "t.b");
  }
};

TEST_F(Nests, APatternThatReadsAnotherNestIsStillConfirmed) {
  addPattern("Far", "t.far", [&](Operation *op, PatternRewriter &rewriter) {
    if (count("t.b") == 0)
      return failure();
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.far"), 0U);
}

TEST_F(DriverTest, EliminatesCommonSubexpressionsBetweenIterations) {
  parseBody(R"(
    %x = arith.muli %a, %b : i32
    %y = arith.muli %a, %b : i32
    %zero = arith.subi %x, %y : i32
    "t.use"(%zero) : (i32) -> ())");
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("arith.subi"), 1U);
  config.cseBetweenIterations = true;
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("arith.subi") + count("arith.muli"), 0U);
  config.eraseDeadOps = false;
  EXPECT_FALSE(converges());
  EXPECT_THAT(context.diagnostics, HasSubstr("cannot spare"));
}

} // namespace
} // namespace mlir::ext::test
