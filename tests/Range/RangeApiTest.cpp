//===- RangeApiTest.cpp - Bounds and proofs from C++ ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/MinMaxPatterns.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/SubstituteMin.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/SCF/LoopIndependentBound.h"
#include "mlir_ext/SCF/SCFFacts.h"
#include "mlir_ext/Support/Random.h"
#include "tests/support/Behavior.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Verifier.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
using ext::detail::Random;
namespace {

struct RangeApi : testing::Test {
  /// Two loops, i in [-6, 10) by 4 and j in [i, n) by 3, around one clamp.
  void parseNest(const std::string &op, const std::string &results) {
    module = context.parse(R"(
      func.func private @see(index)
      func.func @f(%n: index) {
        %low = arith.constant -6 : index
        %high = arith.constant 10 : index
        %three = arith.constant 3 : index
        %four = arith.constant 4 : index
        scf.for %i = %low to %high step %four {
          scf.for %j = %i to %n step %three {
            %clamp = )" + op +
                           " affine_map<(i, j) -> (" + results + R"()>(%i, %j)
            func.call @see(%clamp) : (index) -> ()
          }
        }
        return
      })");
    original = module->clone();
    clamp = findOps(*module, op).front();
    outer = findOps(*module, "scf.for").front();
  }

  /// Has the program see `op(clamp, bound)` in place of the clamp, which is no
  /// change exactly if it is a bound.
  void expectBound(StringRef op, Value bound) {
    Operation *call = findOps(*module, "func.call").front();
    OpBuilder builder(call);
    call->setOperand(0,
                     builder
                         .create(call->getLoc(), builder.getStringAttr(op),
                                 {clamp->getResult(0), bound}, bound.getType())
                         ->getResult(0));
    expectSameBehavior();
  }

  void expectSameBehavior() {
    ASSERT_TRUE(succeeded(verify(*module))) << context.diagnostics;
    EXPECT_EQ(compareBehavior(*original, *module, 8).difference, "")
        << print(*module);
  }

  static GetMinMaxExprFn
  ofLoops(function_ref<bool(Operation *)> filter = nullptr) {
    return [=](Value value, SmallVectorImpl<Value> &dims,
               SmallVectorImpl<Value> &symbols) {
      return ext::getSCFMinMaxExpr(value, dims, symbols, filter);
    };
  }

  static std::string drawExpression(Random &random) {
    auto term = [&](const char *name) {
      return name + (" * " + std::to_string(random.between(-3, 3)));
    };
    std::string expr = "(" + term("i");
    expr += " + " + term("j") + ")";
    expr += random.oneOf({"", " floordiv 3", " ceildiv 4", " mod 5"});
    return "(" + expr + ") * " + std::to_string(random.oneOf({-2, 1})) + " + i";
  }

  TestContext context{registerSCFRangeFacts};
  Module module, original;
  Operation *clamp = nullptr;
  Operation *outer = nullptr;
};

TEST_F(RangeApi, SubstituteMinGivesALowerBound) {
  Random random(1);
  for (int trial = 0; trial != 200; ++trial) {
    parseNest("affine.min", drawExpression(random));
    auto [map, operands, symbols] =
        substituteMin(cast<affine::AffineMinOp>(clamp), ofLoops());
    llvm::append_range(operands, symbols);
    for (Value operand : operands)
      EXPECT_FALSE(outer->isAncestor(operand.getParentRegion()->getParentOp()));
    OpBuilder builder(clamp);
    expectBound("arith.maxsi", affine::AffineMinOp::create(
                                   builder, clamp->getLoc(), map, operands));
  }
}

TEST_F(RangeApi, SubstituteMinTakesTheLastValueOfAStridedLoop) {
  parseNest("affine.min", "10 - i, i");
  AffineMap map =
      substituteMin(cast<affine::AffineMinOp>(clamp), ofLoops()).map;
  ASSERT_TRUE(map.isConstant());
  EXPECT_EQ(map.getConstantResults(), SmallVector<int64_t>({4, -6}));
}

TEST_F(RangeApi, ALoopThatTheFilterRejectsStaysOpaque) {
  parseNest("affine.min", "j");
  auto isInner = [&](Operation *loop) { return loop != outer; };
  AffineMapAndOperands bound =
      substituteMin(cast<affine::AffineMinOp>(clamp), ofLoops(isInner));
  EXPECT_EQ(bound.dims, SmallVector<Value>{outer->getRegion(0).getArgument(0)});
}

TEST_F(RangeApi, CallbackPatternsRemoveClamps) {
  RewritePatternSet list(&context);
  context.loadDialect<affine::AffineDialect>();
  list.add<AffineMinSCFCanonicalizationPattern>(&context);
  list.add<AffineMaxRangeCanonicalizationPattern>(&context, ofLoops());
  FrozenRewritePatternSet patterns(std::move(list));
  for (auto [op, results, numLeft] : {std::tuple("affine.min", "4, 10 - i", 0U),
                                      {"affine.min", "5, 10 - i", 1U},
                                      {"affine.max", "j, i, -6", 0U}}) {
    parseNest(op, results);
    EXPECT_TRUE(
        succeeded(ext::applyPatternsAndFoldGreedily(*module, patterns)));
    EXPECT_EQ(countOps(*module, op), numLeft);
    expectSameBehavior();
  }
}

TEST_F(RangeApi, TheProverAnswersAtAnOp) {
  parseNest("affine.min", "j - i, 0");
  RangeProver prover;
  EXPECT_EQ(prover.getConstant(clamp, clamp->getResult(0)), 0);
  EXPECT_TRUE(prover.proveLessOrEqual(clamp, clamp->getOperand(0),
                                      clamp->getOperand(1)));
  EXPECT_FALSE(prover.proveLessOrEqual(clamp, clamp->getOperand(1),
                                       clamp->getOperand(0)));
}

TEST_F(RangeApi, LoopIndependentBoundsHoldAndStandOutside) {
  Random random(2);
  for (int trial = 0; trial != 200; ++trial) {
    std::string results = drawExpression(random);
    results += ", " + drawExpression(random);
    parseNest(random.oneOf({"affine.min", "affine.max"}), results);
    OpBuilder builder(&context);
    Value bound =
        computeLoopIndependentUpperBound(builder, outer, clamp->getResult(0))
            .value_or(Value());
    ASSERT_TRUE(bound) << results;
    EXPECT_EQ(bound.getParentBlock(), outer->getBlock());
    expectBound("arith.minsi", bound);
  }
}

TEST_F(RangeApi, NothingIsBuiltWithoutABound) {
  module = context.parse(R"(func.func @f() {
    affine.for %i = 0 to 4 { %x = "t.opaque"() : () -> index }
    return })");
  std::string before = print(*module);
  Operation *opaque = findOps(*module, "t.opaque").front();
  OpBuilder builder(&context);
  EXPECT_TRUE(failed(computeLoopIndependentUpperBound(
      builder, opaque->getParentOp(), opaque->getResult(0))));
  EXPECT_EQ(print(*module), before);
}

} // namespace
} // namespace mlir::ext::test
