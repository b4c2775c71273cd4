//===- RepeatedCanonicalizeTest.cpp - Skipping unchanged functions --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Canonicalize.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "tests/support/TestContext.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Pass/PassManager.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {

/// Counts the visits of each function's `return`.
struct VisitCounter : OpRewriteOverride {
  static void attach(DialectRegistry &registry) {
    addRewriteOverride(registry, "func.return", "counter", [](OperationName) {
      return std::make_unique<VisitCounter>();
    });
  }
  LogicalResult fold(Operation *op, ArrayRef<Attribute>,
                     SmallVectorImpl<OpFoldResult> &) override {
    ++visits[SymbolTable::getSymbolName(op->getParentOp()).str()];
    return failure();
  }
  static inline std::map<std::string, int> visits;
};

struct EditPass : PassWrapper<EditPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EditPass)
  explicit EditPass(std::function<void()> edit) : edit(std::move(edit)) {}
  void runOnOperation() override {
    edit();
    VisitCounter::visits.clear();
  }
  std::function<void()> edit;
};

struct RepeatedCanonicalize : testing::Test {
  /// Returns the functions that a second pass visits after `edit`.
  std::string visitedAfter(const std::function<void()> &edit,
                           const CanonicalizeOptions &second = {}) {
    PassManager passes(&context);
    passes.addPass(createCanonicalize());
    passes.addPass(std::make_unique<EditPass>(edit));
    passes.addPass(createCanonicalize(second));
    EXPECT_TRUE(succeeded(passes.run(*module))) << context.diagnostics;
    std::string names;
    for (const auto &entry : VisitCounter::visits)
      names += entry.first + " ";
    return names;
  }
  Operation *find(StringRef name) { return findOps(*module, name).front(); }

  TestContext context{VisitCounter::attach};
  Module module = context.parse(R"(
    memref.global "private" @table : memref<i32> = dense<7>
    func.func @callee(%a: i32, %b: i32) -> i32 {
      %d = arith.subi %a, %b : i32
      return %d : i32
    }
    func.func @caller(%a: i32) -> i32 {
      %r = call @callee(%a, %a) : (i32, i32) -> i32
      return %r : i32
    }
    func.func @idle() { return }
    func.func @reader() -> i32 {
      %table = memref.get_global @table : memref<i32>
      %x = affine.load %table[] : memref<i32>
      return %x : i32
    })");
};

TEST_F(RepeatedCanonicalize, SkipsWhatHasNotChanged) {
  EXPECT_EQ(visitedAfter([] {}), "");
}

TEST_F(RepeatedCanonicalize, SeesAnEditWithoutARewriterAndRevisitsSymbolUsers) {
  EXPECT_EQ(
      visitedAfter([&] {
        find("arith.subi")->setOperand(1, find("arith.subi")->getOperand(0));
      }),
      "callee caller ");
  EXPECT_EQ(countOps(*module, "arith.subi"), 0U);
}

TEST_F(RepeatedCanonicalize, SeesAGlobalThatAFolderReads) {
  visitedAfter([&] {
    find("memref.global")
        ->setInherentAttr(StringAttr::get(&context, "constant"),
                          UnitAttr::get(&context));
  });
  EXPECT_EQ(countOps(*module, "affine.load"), 0U);
}

TEST_F(RepeatedCanonicalize, SeesABranchThatGoesElsewhere) {
  module = context.parse(R"(
    func.func @f(%c: i1) {
      cf.cond_br %c, ^left, ^right
    ^left:
      "t.left"() : () -> ()
      return
    ^right:
      "t.right"() : () -> ()
      return
    })");
  visitedAfter([&] {
    Operation *branch = find("cf.cond_br");
    branch->setSuccessor(branch->getSuccessor(0), 1);
  });
  EXPECT_EQ(countOps(*module, "t.right"), 0U);
}

TEST_F(RepeatedCanonicalize, SeesAGlobalFromInsideAFunction) {
  PassManager passes(&context);
  passes.nest("func.func").addPass(createCanonicalize());
  passes.addPass(std::make_unique<EditPass>([&] {
    find("memref.global")
        ->setInherentAttr(StringAttr::get(&context, "constant"),
                          UnitAttr::get(&context));
  }));
  passes.nest("func.func").addPass(createCanonicalize());
  EXPECT_TRUE(succeeded(passes.run(*module))) << context.diagnostics;
  EXPECT_EQ(countOps(*module, "affine.load"), 0U);
}

TEST_F(RepeatedCanonicalize, StartsAfreshWithOtherOptions) {
  CanonicalizeOptions options;
  options.topDown = false;
  EXPECT_EQ(visitedAfter([] {}, options), "callee caller idle reader ");
}

} // namespace
} // namespace mlir::ext::test
