//===- SameResultTest.cpp - The faster parts against upstream -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Rewrite/CSE.h"
#include "mlir_ext/SCF/ControlFlowLowering.h"
#include "mlir_ext/Support/Releases.h"
#include "mlir_ext/Upstream/EquivalentSlices.h"
#include "tests/support/TestContext.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

constexpr bool kIs22 = detail::Releases{22, 22}.includeThisOne();

void forEachProgram(TestContext &context, int count,
                    function_ref<void(ModuleOp)> check) {
  mlir::registerAllPasses();
  Random random(GTEST_FLAG_GET(random_seed));
  for (int i = 0; i != count; ++i) {
    std::string text = context.drawValid([&] {
      return i % 4 == 0 ? generateScalarCode(random, {})
                        : generateProgram(random);
    });
    SCOPED_TRACE(text);
    check(*context.parse(text));
  }
}

/// Upstream's pass crashes on some of these ops, and is not under test.
bool lowerAffine(TestContext &context, ModuleOp module) {
  return countOps(module, "affine.parallel") == 0 &&
         countOps(module, "affine.delinearize_index") == 0 &&
         countOps(module, "affine.linearize_index") == 0 &&
         succeeded(context.runPasses(module, "lower-affine"));
}

std::string printWithLocations(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, OpPrintingFlags().enableDebugInfo());
  return text;
}

/// With the order of each value's uses too.
std::string describe(ModuleOp module) {
  std::string text = printWithLocations(module);
  llvm::raw_string_ostream os(text);
  module.walk([&](Operation *op) {
    for (Operation *user : op->getUsers())
      os << user->getLoc();
  });
  return text;
}

/// Returns whether upstream's pass changes anything.
bool expectSameCSE(TestContext &context, ModuleOp module) {
  Module ours = module.clone();
  Module theirs = module.clone();
  std::string before = describe(*theirs);
  PassManager passes(&context);
  passes.addPass(ext::createCSEPass());
  EXPECT_TRUE(succeeded(passes.run(*ours)));
  PassManager upstream(&context);
  upstream.addPass(mlir::createCSEPass());
  EXPECT_TRUE(succeeded(upstream.run(*theirs)));
  EXPECT_EQ(describe(*ours), describe(*theirs));
  return describe(*theirs) != before;
}

TEST(CSE, HasUpstreamsResult) {
  if (!detail::Releases{21, 22}.includeThisOne())
    GTEST_SKIP() << "upstream's CSE has changed since";
  TestContext context;
  Random random(1);
  int numChanged = 0;
  forEachProgram(context, 150, [&](ModuleOp module) {
    // Copies of some ops, a little further down.
    module.walk([&](Operation *op) {
      if (op->getNumResults() != 0 && op->getNextNode() && random.chance(20) &&
          op->getParentOp()->getName().getStringRef() != "vector.mask") {
        Operation *place = op->getNextNode();
        while (place->getNextNode() && random.chance(70))
          place = place->getNextNode();
        Operation *copy = OpBuilder(place).clone(*op);
        op->replaceUsesWithIf(copy->getResults(), [&](OpOperand &use) {
          return use.getOwner() == place;
        });
        op->setLoc(random.chance(30) ? UnknownLoc::get(&context)
                                     : op->getLoc());
      }
    });
    ASSERT_TRUE(succeeded(verify(module))) << context.diagnostics;
    numChanged += expectSameCSE(context, module);
    if (lowerAffine(context, module) &&
        succeeded(context.runPasses(module, "convert-scf-to-cf")))
      expectSameCSE(context, module);
  });
  EXPECT_GT(numChanged, 100);
}

TEST(CSE, LeavesTheEarlierUsersInAGraphRegion) {
  TestContext context;
  EXPECT_TRUE(expectSameCSE(context, *context.parse(R"(
    %early = arith.addi %a, %b : i32
    %a = arith.constant 1 : i32
    %b = arith.constant 1 : i32
    %late = arith.muli %a, %b : i32
    "any.op"(%early, %late) ({
      %c = arith.constant 1 : i32
      "any.use"(%c) : (i32) -> ()
    }) : (i32, i32) -> ())")));
}

FrozenRewritePatternSet getLowerings(TestContext &context) {
  context.getOrLoadDialect("scf");
  RewritePatternSet patterns(&context);
  populateSCFToControlFlowConversionPatterns(patterns);
  return patterns;
}

TEST(ControlFlowLowering, HasUpstreamsResultOrChangesNothing) {
  TestContext context;
  FrozenRewritePatternSet patterns = getLowerings(context);
  int numLowered = 0;
  forEachProgram(context, 200, [&](ModuleOp module) {
    if (!lowerAffine(context, module))
      return;
    Module theirs = module.clone();
    bool isValid = succeeded(context.runPasses(*theirs, "convert-scf-to-cf"));
    std::string before = print(module);
    if (failed(lowerToControlFlow(module, patterns))) {
      EXPECT_EQ(print(module), before);
      EXPECT_FALSE(isValid && kIs22);
      return;
    }
    EXPECT_EQ(printWithLocations(module), printWithLocations(*theirs));
    numLowered += print(module) != before;
  });
  EXPECT_TRUE(!kIs22 || numLowered > 100) << numLowered;
}

TEST(EquivalentSlices, AreSoToUpstream) {
  TestContext context;
  int numSure = 0;
  forEachProgram(context, 100, [&](ModuleOp module) {
    module.walk([&](Operation *op) {
      for (Value value : op->getOperands()) {
        if (!value.getType().isIndex())
          continue;
        HyperrectangularSlice slice({value}, {value});
        bool isSure = areSurelyEquivalent(slice, slice);
        numSure += isSure;
        if (isSure) {
          EXPECT_TRUE(ValueBoundsConstraintSet::areEquivalentSlices(
                          &context, slice, slice)
                          .value_or(false))
              << print(op);
        }
      }
    });
  });
  EXPECT_TRUE(!kIs22 || numSure > 1000) << numSure;
}

} // namespace
} // namespace mlir::ext::test
