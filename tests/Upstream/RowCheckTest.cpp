//===- RowCheckTest.cpp - What mlir-ext-rows can find ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/RowCheck.h"
#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/tools/ToolSetUp.h"

#include "gmock/gmock.h"

namespace mlir::ext::detail {
namespace {
using testing::HasSubstr;

/// MLIR 21 and 22 drop both casts.
constexpr StringLiteral kMiscompiled = R"(
  func.func @f(%x: index) -> index {
    %narrow = arith.index_cast %x : index to i8
    %wide = arith.index_cast %narrow : i8 to index
    return %wide : index
  })";

struct RowCheck : testing::Test {
  RowCheck() {
    registerUpstream(registry);
    registerAllSemantics(registry);
    ext::registerAllPasses();
  }

  DialectRegistry registry;
};

TEST_F(RowCheck, FindsTheHooksThatAreGone) {
  Row row = predict({{"scf.if", "CombineIfs"},
                     {"arith.addi"},
                     {"scf.if", "OldName", "CombineIfs"},
                     {"scf.if", "OldName"},
                     {"scf.for", "CombineIfs"},
                     {"arith.removed"}},
                    nullptr, "", "");
  EXPECT_THAT(
      RowChecker(registry).findMissingHooks(row),
      testing::ElementsAre(&row.hooks[3], &row.hooks[4], &row.hooks[5]));
}

TEST_F(RowCheck, TellsWhoGetsAnInputWrong) {
  RowChecker checker(registry);
  EXPECT_EQ(checker.tryInput(kMiscompiled).kind, Trial::Kind::Needed);
  EXPECT_EQ(
      checker.tryInput("func.func @f(%x: i8) -> i8 { return %x : i8 }").kind,
      Trial::Kind::NotNeeded);
  RowChecker uncorrected(registry, "ext-canonicalize{corrections=false}");
  EXPECT_EQ(uncorrected.tryInput(kMiscompiled).kind, Trial::Kind::NotCorrected);
}

TEST_F(RowCheck, PassesNoInputThatItCouldNotRun) {
  RowChecker checker(registry);
  Trial rejected = checker.tryInput("arith.removed");
  EXPECT_EQ(rejected.kind, Trial::Kind::Unchecked);
  EXPECT_THAT(rejected.explanation, HasSubstr("arith.removed"));
  Trial unsupported = checker.tryInput(R"(
    func.func @f() -> i32 {
      %0 = spirv.Constant 1 : i32
      return %0 : i32
    })");
  EXPECT_EQ(unsupported.kind, Trial::Kind::Unchecked);
  EXPECT_THAT(unsupported.explanation, HasSubstr("spirv.Constant"));
}

} // namespace
} // namespace mlir::ext::detail
