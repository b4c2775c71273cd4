//===- ListDriverTest.cpp - The drivers for one op and for a list ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Rewrite/DriverTest.h"

namespace mlir::ext::test {
namespace {

template <typename Last, typename = void>
constexpr bool kListTakes = false;
template <typename Last>
constexpr bool
    kListTakes<Last, std::void_t<decltype(ext::applyOpPatternsAndFold(
                         ArrayRef<Operation *>(), FrozenRewritePatternSet(),
                         std::declval<Last>()))>> = true;
static_assert(kListTakes<bool> && kListTakes<GreedyRewriteConfig> &&
              !kListTakes<bool *>);

struct ListDriver : DriverTest {
  /// Folding the addition leaves its constant dead and its user foldable.
  void parseChain() {
    parseBody(R"(%zero = arith.constant 0 : i32
                 %unrelated = arith.muli %a, %b : i32
                 %sum = arith.addi %a, %zero : i32
                 %none = arith.subi %sum, %a : i32
                 "t.use"(%none) : (i32) -> ())");
  }
  bool run(ArrayRef<Operation *> ops, bool strict) {
    return ext::applyOpPatternsAndFold(ops, freeze(), strict);
  }
};

TEST_F(ListDriver, StrictSparesUsersAndProducers) {
  parseChain();
  EXPECT_TRUE(run(find("arith.addi"), /*strict=*/true));
  EXPECT_EQ(count("arith.addi"), 0U);
  EXPECT_EQ(count("arith.subi") + count("arith.constant") + count("arith.muli"),
            3U);
}

TEST_F(ListDriver, NonStrictFollowsUsesButSparesUnrelatedOps) {
  parseChain();
  EXPECT_TRUE(run(find("arith.addi"), /*strict=*/false));
  EXPECT_EQ(count("arith.subi"), 0U);
  EXPECT_EQ(count("arith.muli"), 1U);
}

TEST_F(ListDriver, TakesNothingDuplicatesNestedOpsAndSeveralRegions) {
  parseBody(R"("t.outer"() ({ "t.a"() : () -> () }) : () -> ()
               "t.other"() ({ "t.a"() : () -> () }) : () -> ())");
  addRenaming("t.a", "t.b");
  addRenaming("t.b", "t.c");
  addRenaming("t.outer", "t.flat");
  EXPECT_FALSE(run({}, /*strict=*/true));
  SmallVector<Operation *> ops = findOps(*module, "t.a");
  ops.append({ops[1], find("t.outer")});
  bool allErased = false;
  EXPECT_TRUE(succeeded(ext::applyOpPatternsAndFold(ops, freeze(), config,
                                                    &changed, &allErased)));
  EXPECT_TRUE(changed && allErased);
  EXPECT_EQ(count("t.c"), 1U);
  EXPECT_EQ(count("t.flat"), 1U);
}

TEST_F(ListDriver, ANewOpAtAnOldAddressIsNew) {
  parseBody(R"("t.a"() : () -> ())");
  addPattern("erase, then create", "t.a",
             [](Operation *op, PatternRewriter &rewriter) {
               rewriter.setInsertionPointAfter(op);
               rewriter.eraseOp(op);
               rewriter.create(rewriter.getUnknownLoc(),
                               rewriter.getStringAttr("t.b"), {});
               return success();
             });
  addRenaming("t.b", "t.c");
  config.greedy.setStrictness(GreedyRewriteStrictness::ExistingOps);
  bool allErased = false;
  EXPECT_TRUE(succeeded(
      ext::applyOpPatternsAndFold(ArrayRef<Operation *>(find("t.a")), freeze(),
                                  config, &changed, &allErased)));
  EXPECT_TRUE(allErased);
  EXPECT_EQ(count("t.b"), 1U);
}

TEST_F(ListDriver, AllErasedIsAboutTheListedOps) {
  parseBody(R"("t.a"() : () -> ()  "t.idle"() : () -> ())");
  addRenaming("t.a", "t.b");
  addRenaming("t.b", "t.c");
  config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps);
  bool allErased = true;
  EXPECT_TRUE(succeeded(ext::applyOpPatternsAndFold(
      {find("t.a"), find("t.idle")}, freeze(), config, &changed, &allErased)));
  EXPECT_EQ(count("t.c"), 1U);
  EXPECT_FALSE(allErased);
}

TEST_F(ListDriver, OneOpMeansNeitherItsRegionsNorItsReplacement) {
  parseBody(R"("t.outer"() ({ "t.a"() : () -> () }) : () -> ())");
  addRenaming("t.a", "t.b");
  addRenaming("t.b", "t.c");
  bool erased = true;
  EXPECT_TRUE(succeeded(
      ext::applyOpPatternsAndFold(find("t.outer"), freeze(), &erased)));
  EXPECT_FALSE(erased);
  EXPECT_TRUE(
      succeeded(ext::applyOpPatternsAndFold(find("t.a"), freeze(), &erased)));
  EXPECT_TRUE(erased);
  EXPECT_EQ(count("t.b"), 1U);
}

TEST_F(ListDriver, EndsOnAnEndlessFold) {
  parseBody(R"("f.spin"() : () -> ())");
  EXPECT_TRUE(failed(ext::applyOpPatternsAndFold(find("f.spin"), freeze())));
  EXPECT_THAT(context.diagnostics, HasSubstr("fold of f.spin"));
}

} // namespace
} // namespace mlir::ext::test
