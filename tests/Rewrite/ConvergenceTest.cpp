//===- ConvergenceTest.cpp - Planted faults are named ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Rewrite/DriverTest.h"

namespace mlir::ext::test {
namespace {

struct Convergence : DriverTest {
  Convergence() {
    parseBody(R"(%dead = arith.muli %a, %b : i32
                 %x = "t.a"(%a) : (i32) -> i32
                 "t.use"(%x) : (i32) -> ())");
  }
};

TEST_F(Convergence, NamesTwoPatternsThatUndoEachOther) {
  int numRewrites = 0;
  addRenaming("t.a", "t.b");
  addPattern("Undo", "t.b", [&](Operation *op, PatternRewriter &rewriter) {
    ++numRewrites;
    rewriter.replaceOp(op, createLike(rewriter, op, "t.a"));
    return success();
  });
  EXPECT_FALSE(converges());
  EXPECT_LT(numRewrites, 500);
  EXPECT_EQ(count("arith.muli"), 0U);
  for (const char *part :
       {"\"-\":3:", "because of a cycle", "pattern t.a to t.b", "pattern Undo",
        "before: %1 = \"t.a\"", "after:  %"})
    EXPECT_THAT(StringRef(context.diagnostics).str(), HasSubstr(part));
}

TEST_F(Convergence, NamesAThreeCycleButNotWhatLeadsToIt) {
  addRenaming("t.a", "t.x");
  addRenaming("t.x", "t.y");
  addRenaming("t.y", "t.z");
  addRenaming("t.z", "t.x");
  EXPECT_FALSE(converges());
  for (const char *part : {"t.x to t.y", "t.y to t.z", "t.z to t.x"})
    EXPECT_THAT(context.diagnostics, HasSubstr(part));
  EXPECT_THAT(context.diagnostics, Not(HasSubstr("t.a to")));
}

TEST_F(Convergence, NamesAFoldAgainstAPattern) {
  addPattern("Wrap", "t.a", [](Operation *op, PatternRewriter &rewriter) {
    if (op->getOperand(0).getDefiningOp())
      return failure();
    Value wrapped = createLike(rewriter, op, "f.unwrap")->getResult(0);
    rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, wrapped); });
    return success();
  });
  EXPECT_FALSE(converges());
  EXPECT_THAT(context.diagnostics, HasSubstr("pattern Wrap"));
  EXPECT_THAT(context.diagnostics, HasSubstr("fold of f.unwrap"));
}

TEST_F(Convergence, NamesThePatternThatGrows) {
  addRenaming("t.b", "t.a");
  addPattern("Grow", "t.a", [](Operation *op, PatternRewriter &rewriter) {
    createLike(rewriter, op, "t.litter");
    rewriter.replaceOp(op, createLike(rewriter, op, "t.b"));
    return success();
  });
  config.workLimit = 2000;
  EXPECT_FALSE(converges());
  EXPECT_THAT(context.diagnostics, HasSubstr(": pattern Grow\n"));
}

TEST_F(Convergence, EndsEndlessNesting) {
  addPattern("Nest", "t.use", [](Operation *op, PatternRewriter &rewriter) {
    OperationState state(op->getLoc(), "t.nest");
    state.addRegion();
    Block *body = rewriter.createBlock(&rewriter.create(state)->getRegion(0));
    rewriter.moveOpBefore(op, body, body->end());
    return success();
  });
  EXPECT_FALSE(converges());
  EXPECT_THAT(context.diagnostics, HasSubstr("deep and growing: pattern Nest"));
}

TEST_F(Convergence, ALongChainThatEndsIsNoCycle) {
  addPattern("Count", "t.a", [](Operation *op, PatternRewriter &rewriter) {
    auto count = cast_if_present<IntegerAttr>(op->getDiscardableAttr("count"));
    int64_t next = count ? count.getInt() + 1 : 0;
    if (next == 5000)
      return failure();
    rewriter.modifyOpInPlace(op, [&] {
      op->setDiscardableAttr("count", rewriter.getIndexAttr(next));
    });
    return success();
  });
  EXPECT_TRUE(converges());
  EXPECT_EQ(context.diagnostics, "");
}

TEST_F(Convergence, EndsOnAnOpThatUsesItsOwnResult) {
  module = context.parse(R"(%x = "f.unwrap"(%x) : (i32) -> i32)");
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("f.unwrap"), 1U);
}

/// The parameter makes the function too large to be watched whole.
struct CheckingMode : Convergence, testing::WithParamInterface<unsigned> {
  CheckingMode() {
    OpBuilder builder(find("func.return"));
    for (unsigned i = 0; i != GetParam(); ++i)
      builder.create(builder.getUnknownLoc(), builder.getStringAttr("t.filler"),
                     {});
  }

  std::string check(const Body &body) {
    addPattern("Culprit", "t.a", body);
    config.checkPatterns = true;
    EXPECT_TRUE(
        failed(ext::applyPatternsAndFoldGreedily(*module, freeze(), config)));
    return context.diagnostics;
  }
};

TEST_P(CheckingMode, AcceptsGoodPatterns) {
  addRenaming("t.a", "t.b");
  config.checkPatterns = true;
  EXPECT_TRUE(converges());
}

TEST_P(CheckingMode, FindsAChangeWithFailure) {
  EXPECT_THAT(check([](Operation *op, PatternRewriter &rewriter) {
                createLike(rewriter, op, "t.b");
                return failure();
              }),
              HasSubstr("Culprit changed the IR but returned failure"));
}

TEST_P(CheckingMode, FindsSuccessWithoutAChange) {
  EXPECT_THAT(check([](Operation *, PatternRewriter &) { return success(); }),
              HasSubstr("Culprit returned success but changed nothing"));
}

TEST_P(CheckingMode, FindsASilentModification) {
  EXPECT_THAT(check([](Operation *op, PatternRewriter &rewriter) {
                op->setDiscardableAttr("mark", rewriter.getUnitAttr());
                return success();
              }),
              HasSubstr("Culprit modified 't.a' without the rewriter"));
}

TEST_P(CheckingMode, FindsASilentErasure) {
  EXPECT_THAT(check([](Operation *op, PatternRewriter &) {
                op->getNextNode()->erase();
                return success();
              }),
              HasSubstr("Culprit erased 't.use' without the rewriter"));
}

TEST_P(CheckingMode, FindsASilentCreation) {
  EXPECT_THAT(check([](Operation *op, PatternRewriter &) {
                OpBuilder(op).clone(*op);
                return success();
              }),
              HasSubstr("Culprit created 't.a' without the rewriter"));
}

TEST_P(CheckingMode, FindsInvalidIR) {
  EXPECT_THAT(check([](Operation *op, PatternRewriter &rewriter) {
                rewriter.moveOpAfter(op, op->getNextNode());
                return success();
              }),
              HasSubstr("Culprit left the IR invalid"));
}

TEST_P(CheckingMode, FindsInvalidIRFarAway) {
  EXPECT_THAT(
      check([&](Operation *op, PatternRewriter &rewriter) {
        Operation *last = find("func.return");
        rewriter.modifyOpInPlace(
            last, [&] { last->insertOperands(0, op->getOperand(0)); });
        rewriter.replaceOp(op, createLike(rewriter, op, "t.b"));
        return success();
      }),
      testing::AllOf(HasSubstr("Culprit"), HasSubstr("left the IR invalid")));
}

INSTANTIATE_TEST_SUITE_P(Sizes, CheckingMode, testing::Values(0, 1000));

} // namespace
} // namespace mlir::ext::test
