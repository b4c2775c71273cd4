//===- ProverApiTest.cpp - The prover as a user sees it -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangePattern.h"
#include "tests/support/Behavior.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {
using testing::HasSubstr;

struct ProverApi : testing::Test {
  /// `body` is that of a function of the indices %m and %n.
  void parse(const std::string &body) {
    module = context.parse("func.func private @get() -> index\n"
                           "func.func @f(%m: index, %n: index) {\n"
                           "%c0 = arith.constant 0 : index\n"
                           "%c4 = arith.constant 4 : index\n"
                           "%c10 = arith.constant 10 : index\n" +
                           body + "\nreturn }");
  }
  Operation *find(StringRef name) { return findOps(*module, name).front(); }
  void extend(function_ref<void(DialectRegistry &)> add) {
    DialectRegistry registry;
    add(registry);
    context.appendDialectRegistry(registry);
  }
  using Ends = std::pair<std::optional<int64_t>, std::optional<int64_t>>;
  static Ends ends(ConstantInterval interval) {
    return {interval.lower, interval.upper};
  }
  Ends getEnds(Value value) {
    return ends(prover.getInterval(prover.get(value)));
  }

  TestContext context{ext::registerAllExtensions};
  Module module;
  RangeProver prover;
};

TEST_F(ProverApi, AnIntervalAtAnOpUsesItsGuards) {
  parse(R"(%low = arith.cmpi sge, %n, %c4 : index
           %high = arith.cmpi slt, %n, %c10 : index
           %both = arith.andi %low, %high : i1
           scf.if %both { "t.use"(%n) : (index) -> () })");
  Operation *use = find("t.use");
  Quantity n = prover.get(use->getOperand(0));
  EXPECT_EQ(ends(prover.getInterval(use, n * -2 + 1)), Ends(-17, -7));
  EXPECT_EQ(ends(prover.getInterval(n * 2)), Ends());
  EXPECT_EQ(ends(prover.getInterval(find("scf.if"), n * 2)), Ends());
  Value low = find("arith.cmpi")->getResult(0);
  EXPECT_EQ(prover.decideCondition(use, low), true);
  EXPECT_EQ(prover.decideCondition(find("scf.if"), low), std::nullopt);
}

TEST_F(ProverApi, DivisibilityFollowsSteps) {
  parse(R"(scf.for %i = %c4 to %n step %c10 {
             scf.for %j = %c0 to %n step %m { "t.use"(%i, %j, %m) : (index, index, index) -> () }
           })");
  Operation *use = find("t.use");
  auto get = [&](unsigned i) { return prover.get(use->getOperand(i)); };
  EXPECT_TRUE(prover.proveMultipleOf(use, get(0), 2));
  EXPECT_TRUE(prover.proveMultipleOf(use, get(0) + 1, 5));
  EXPECT_FALSE(prover.proveMultipleOf(use, get(0), 4));
  EXPECT_FALSE(prover.proveMultipleOf(use, 0, 0));
  EXPECT_TRUE(prover.proveMultipleOf(use, get(1), get(2)));
  EXPECT_FALSE(prover.proveMultipleOf(use, get(1) + 1, get(2)));
}

TEST_F(ProverApi, ASourceComputesWithQuantities) {
  extend([](DialectRegistry &registry) {
    addValueRangeSource<func::CallOp>(registry, [](func::CallOp, Value,
                                                   ValueFacts &facts) {
      Quantity six = facts.multiply(3, 2);
      Quantity lanes = facts.getParameter("lanes");
      facts.setValue(facts.floorDiv(six, 2) + facts.min({5, six}) * 2 -
                     facts.max({3, six}) + lanes - facts.getParameter("lanes"));
    });
    addValueRangeSource<arith::XOrIOp>(
        registry, [](arith::XOrIOp, Value, ValueFacts &facts) {
          facts.addLowerBound(2);
          facts.addUpperBound(6);
          facts.setSteps(1, 3);
        });
    addGuardRangeSource<scf::ExecuteRegionOp>(
        registry, [](Operation *op, Region &, GuardFacts &facts) {
          Operation *isAbove = op->getPrevNode();
          Quantity n = facts.get(isAbove->getOperand(0));
          facts.assumeNonNegative(n - 3);
          facts.assumeAnyNonNegative({n - 10, Quantity(-1) - n});
          facts.assumeCondition(isAbove->getResult(0), /*isTrue=*/false);
        });
  });
  parse(R"(%x = func.call @get() : () -> index
           %y = arith.xori %m, %n : index
           %above = arith.cmpi sgt, %n, %c10 : index
           scf.execute_region { "t.use"(%x, %y, %n) : (index, index, index) -> ()
                                scf.yield })");
  Operation *use = find("t.use");
  EXPECT_EQ(prover.getConstant(use, use->getOperand(0)), 7);
  EXPECT_EQ(prover.getConstant(use, use->getOperand(1)), 4);
  Quantity n = prover.get(use->getOperand(2));
  EXPECT_TRUE(prover.proveEqual(use, n, 10));
  EXPECT_FALSE(prover.proveLessOrEqual(use->getParentOp(), 10, n));
}

TEST_F(ProverApi, InvalidationReachesWhatIsComputedFromAnOp) {
  parse(R"(%x = arith.remui %n, %c4 : index
           scf.for %i = %c0 to %x step %c4 { "t.use"(%i) : (index) -> () })");
  Value variable = find("t.use")->getOperand(0);
  EXPECT_EQ(getEnds(variable), Ends(0, 0));
  Operation *remainder = find("arith.remui");
  remainder->setOperand(1, remainder->getPrevNode()->getResult(0));
  prover.invalidate(remainder);
  EXPECT_EQ(getEnds(variable), Ends(0, 8));
}

TEST_F(ProverApi, InvalidationLeavesARegionThroughItsYield) {
  parse(R"(%c = arith.cmpi slt, %m, %n : index
           %r = scf.if %c -> index {
             %x = arith.remui %n, %c4 : index
             scf.yield %x : index
           } else { scf.yield %c0 : index }
           %sum = arith.addi %r, %c10 : index)");
  Operation *sum = find("arith.addi");
  EXPECT_EQ(getEnds(sum->getResult(0)), Ends(10, 13));
  find("arith.remui")->setOperand(1, sum->getOperand(1));
  prover.invalidate(find("arith.remui"));
  EXPECT_EQ(getEnds(sum->getResult(0)), Ends(10, 19));
}

TEST_F(ProverApi, ANewOpDoesNotInheritFromAnErasedOne) {
  parse("");
  IRRewriter rewriter(find("func.return"), prover.getListener());
  // The allocator soon hands out the same address again.
  for (int64_t number = 0; number != 64; ++number) {
    auto constant = arith::ConstantOp::create(
        rewriter, rewriter.getUnknownLoc(), rewriter.getIndexAttr(number));
    ASSERT_EQ(getEnds(constant), Ends(number, number));
    rewriter.eraseOp(constant);
  }
}

TEST_F(ProverApi, AnOpLeavesItsGuardBehindWhenItMoves) {
  parse(R"(%small = arith.cmpi ult, %n, %c10 : index
           scf.if %small { %x = arith.addi %n, %c4 : index })");
  Operation *sum = find("arith.addi");
  auto provesNoWrap = [&] {
    return prover.proveLessOrEqual(sum, sum->getOperand(0), sum->getResult(0));
  };
  EXPECT_TRUE(provesNoWrap());
  IRRewriter(&context, prover.getListener()).moveOpBefore(sum, find("scf.if"));
  EXPECT_FALSE(provesNoWrap());
}

void setLowerBound(func::CallOp, Value, ValueFacts &facts) {
  facts.addLowerBound(0);
}
void setUpperBound(func::CallOp, Value, ValueFacts &facts) {
  facts.addUpperBound(31);
}

TEST_F(ProverApi, TwoFunctionsAreTwoSources) {
  extend([](DialectRegistry &registry) {
    addValueRangeSource<func::CallOp>(registry, setLowerBound);
    addValueRangeSource<func::CallOp>(registry, setUpperBound);
  });
  parse("%x = func.call @get() : () -> index");
  EXPECT_EQ(getEnds(find("func.call")->getResult(0)), Ends(0, 31));
}

TEST_F(ProverApi, ASourceSaysNothingWhereItsOpDidNotRun) {
  // Stands for a user's op that returns only if its operands are in order.
  extend([](DialectRegistry &registry) {
    addValueRangeSource<arith::XOrIOp>(
        registry, [](arith::XOrIOp op, Value, ValueFacts &facts) {
          facts.addLowerBound(facts.get(op.getLhs()));
          facts.addUpperBound(facts.get(op.getRhs()));
        });
  });
  parse(R"(%c = arith.cmpi ne, %m, %c0 : index
           %r:2 = scf.if %c -> (index, index) {
             %possible = arith.xori %n, %c4 : index
             %impossible = arith.xori %c10, %c4 : index
             "t.inside"(%possible) : (index) -> ()
             scf.yield %possible, %impossible : index, index
           } else { scf.yield %c0, %n : index, index }
           "t.after"(%r#0, %r#1, %n) : (index, index, index) -> ())");
  Operation *inside = find("t.inside");
  EXPECT_TRUE(
      prover.proveLessOrEqual(inside, prover.get(inside->getOperand(0)), 4));
  Operation *after = find("t.after");
  auto get = [&](unsigned i) { return prover.get(after->getOperand(i)); };
  EXPECT_TRUE(prover.proveLessOrEqual(after, get(0), 4));
  EXPECT_FALSE(prover.proveLessOrEqual(after, get(1), 4));
  EXPECT_FALSE(prover.proveLessOrEqual(after, get(0) + get(2), 8));
}

TEST_F(ProverApi, OnlyTheSameSourceIsAddedOnce) {
  int numCalls = 0;
  auto count = [&](func::CallOp, Value, ValueFacts &) { ++numCalls; };
  std::function<void(func::CallOp, Value, ValueFacts &)> opaque = count;
  for (int round = 0; round != 2; ++round)
    extend([&](DialectRegistry &registry) {
      addValueRangeSource<func::CallOp>(registry, count);
      addValueRangeSource<func::CallOp>(registry, opaque, "named");
      addValueRangeSource<func::CallOp>(registry, opaque);
    });
  parse("%x = func.call @get() : () -> index");
  prover.get(find("func.call")->getResult(0));
  EXPECT_EQ(numCalls, 4);
}

/// Runs its region any number of times, and gives at most what that yields.
struct RepeatOp : Op<RepeatOp, OpTrait::OneRegion, OpTrait::VariadicResults,
                     ValueBoundsOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RepeatOp)
  using Op::Op;
  static StringRef getOperationName() { return "u.repeat"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  void populateBoundsForIndexValue(Value value,
                                   ValueBoundsConstraintSet &bounds) {
    bounds.bound(value) >= 0;
    bounds.bound(value) <= getRegion().front().back().getOperand(0);
  }
};

/// Gives at most each operand and 8, and at least their sum less 100.
struct LeastOp : Op<LeastOp, OpTrait::OneResult, OpTrait::VariadicOperands,
                    ValueBoundsOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LeastOp)
  using Op::Op;
  static StringRef getOperationName() { return "u.least"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  void populateBoundsForIndexValue(Value value,
                                   ValueBoundsConstraintSet &bounds) {
    bounds.bound(value) <= 8;
    for (Value operand : getOperands())
      bounds.bound(value) <= operand;
    bounds.bound(value) >=
        bounds.getExpr(getOperand(0)) + bounds.getExpr(getOperand(1)) - 100;
  }
};

struct UserDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UserDialect)
  explicit UserDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<UserDialect>()) {
    addOperations<RepeatOp, LeastOp>();
  }
  static StringRef getDialectNamespace() { return "u"; }
};

TEST_F(ProverApi, AUsersModelGivesNoFactsOfARegionThatMayNotRun) {
  context.loadDialect<UserDialect>();
  parse(R"(%r = "u.repeat"() ({
             %q = affine.apply affine_map<()[m, n] -> (m floordiv n)>()[%m, %n]
             "t.yield"(%q) : (index) -> ()
           }) : () -> index
           "t.use"(%r, %n) : (index, index) -> ())");
  Operation *use = find("t.use");
  Quantity result = prover.get(use->getOperand(0));
  EXPECT_TRUE(prover.proveNonNegative(use, result));
  EXPECT_FALSE(
      prover.refute(use, {-prover.get(use->getOperand(1)), result - 1}));
}

TEST_F(ProverApi, AUsersModelGivesSeveralBoundsOnOneSide) {
  context.loadDialect<UserDialect>();
  parse(R"(%r = "u.least"(%m, %n) : (index, index) -> index
           "t.use"(%r, %m, %n) : (index, index, index) -> ())");
  Operation *use = find("t.use");
  Quantity result = prover.get(use->getOperand(0));
  Quantity m = prover.get(use->getOperand(1));
  Quantity n = prover.get(use->getOperand(2));
  for (const Quantity &bound : {m, n, m * 0 + 8}) {
    EXPECT_TRUE(prover.proveLessOrEqual(use, result, bound));
    EXPECT_FALSE(prover.proveLessOrEqual(use, result + 1, bound));
  }
  EXPECT_TRUE(prover.proveLessOrEqual(use, m + n - 100, result));
  EXPECT_FALSE(prover.proveLessOrEqual(use, m + n - 99, result));
}

/// `x % d` is `x` wherever `0 <= x < d`.
struct DropRemainder : ext::RangePattern<arith::RemSIOp> {
  using RangePattern::RangePattern;

  LogicalResult proveAndRewrite(arith::RemSIOp op, PatternRewriter &rewriter,
                                ext::RangeProver &prover) const override {
    ext::Quantity x = prover.get(op.getLhs());
    ext::Quantity d = prover.get(op.getRhs());
    if (!prover.proveNonNegative(op, x) ||
        !prover.proveLessOrEqual(op, x + 1, d))
      return rewriter.notifyMatchFailure(op, "it may wrap around");
    rewriter.replaceOp(op, op.getLhs());
    return success();
  }
};

TEST_F(ProverApi, ThePassesRunAUsersPattern) {
  extend([](DialectRegistry &registry) {
    ext::registerRangePattern<DropRemainder, arith::ArithDialect>(registry);
  });
  ext::registerAllPasses();
  for (StringRef pass : {"ext-range-canonicalize", "ext-simplify-loops"}) {
    module = context.parse(R"(
      func.func private @see(index, index)
      func.func @f(%m: index, %n: index) {
        affine.for %i = 0 to %n {
          %same = arith.remsi %i, %n : index
          %other = arith.remsi %i, %m : index
          func.call @see(%same, %other) : (index, index) -> ()
        }
        return
      })");
    Module original = module->clone();
    ASSERT_TRUE(succeeded(context.runPasses(*module, pass)));
    EXPECT_EQ(countOps(*module, "arith.remsi"), 1U);
    EXPECT_EQ(compareBehavior(*original, *module).difference, "");
  }
}

/// Undoes the folder, which moves a constant to the right.
struct PutConstantFirst : RangePattern<arith::AddIOp> {
  using RangePattern::RangePattern;

  LogicalResult proveAndRewrite(arith::AddIOp op, PatternRewriter &rewriter,
                                RangeProver &prover) const override {
    if (!prover.getConstant(op, op.getRhs()))
      return failure();
    rewriter.replaceOpWithNewOp<arith::AddIOp>(op, op.getRhs(), op.getLhs());
    return success();
  }
};

TEST_F(ProverApi, RoundsThatGoInACircleEndWithAWarning) {
  extend(registerRangePattern<PutConstantFirst, arith::ArithDialect>);
  ext::registerAllPasses();
  for (StringRef pass : {"ext-range-canonicalize", "ext-simplify-loops"}) {
    parse(R"(%x = arith.addi %n, %c4 : index "t.use"(%x) : (index) -> ())");
    context.diagnostics.clear();
    EXPECT_TRUE(succeeded(context.runPasses(*module, pass)));
    EXPECT_THAT(context.diagnostics, HasSubstr("as they go in a circle"));
  }
}

} // namespace
} // namespace mlir::ext::test
