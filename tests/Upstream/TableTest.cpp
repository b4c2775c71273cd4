//===- TableTest.cpp - Each row against its input -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/RowInputs.h"
#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/tools/RowCheck.h"
#include "mlir_ext/tools/ToolSetUp.h"
#include "tests/Passes/PassCheck.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "gmock/gmock.h"

namespace mlir::ext::test {
namespace {
using namespace ext::detail;
using testing::HasSubstr;

/// Upstream's dialects, without our extensions.
const DialectRegistry &getStockRegistry() {
  static const DialectRegistry registry = [] {
    DialectRegistry stock;
    registerUpstream(stock);
    registerAllSemantics(stock);
    ext::registerAllPasses();
    return stock;
  }();
  return registry;
}

RowChecker &getChecker() {
  static RowChecker checker(getStockRegistry());
  return checker;
}

template <typename Kind, bool OnlySeenHere = true>
std::vector<const Row *> getRows() {
  std::vector<const Row *> rows = getAllRows();
  llvm::erase_if(rows, [](const Row *row) {
    return !isa<Kind>(row) ||
           (OnlySeenHere && row->release != LLVM_VERSION_MAJOR);
  });
  return rows;
}

std::string getTestName(const testing::TestParamInfo<const Row *> &info) {
  std::string name = info.param->input.str() + "_" + std::to_string(info.index);
  llvm::replace(name, '-', '_');
  return name;
}

struct EachRow : testing::TestWithParam<const Row *> {
  const Row &row = *GetParam();
  std::string path = "docs/examples/upstream/" + row.input.str() + ".mlir";
  PassCheck check;
  Module input = check.parseFile(path);
};

TEST_P(EachRow, NamesHooksThatExist) {
  for (const Hook *hook : getChecker().findMissingHooks(row))
    ADD_FAILURE() << hook->op.str() << " has no '" << hook->pattern << "'";
}

bool skips(const Row &row, Operation *op) {
  // What a repair looks for is not in a valid input yet.
  if (const auto *correction = dyn_cast<Correction>(&row))
    return correction->repair || correction->condition()(op);
  const auto *prediction = dyn_cast<Prediction>(&row);
  return !prediction || prediction->makeWholeCondition()(op);
}

TEST(Accelerators, AreInForceWhereverTheirHooksExist) {
  for (const Row *row : getAllRows())
    for (const Hook &hook : row->hooks)
      EXPECT_TRUE(row->isInForce(hook) ||
                  hook.selfTest == SelfTestResult::Missing)
          << hook.describe() << ": " << describe(hook.selfTest).str();
}

TEST_P(EachRow, AppliesToItsInput) {
  bool applies = false;
  input->walk([&](Operation *op) {
    for (const Hook &hook : row.hooks)
      applies |= hook.isOn(op->getName()) && skips(row, op);
  });
  EXPECT_TRUE(applies);
}

INSTANTIATE_TEST_SUITE_P(Rows, EachRow, testing::ValuesIn(getRows<Row>()),
                         getTestName);

struct EachCorrection : EachRow {};

/// What `mlir-ext-rows` prints of one input. It gets a process of its own, as
/// a read out of bounds shows otherwise on a heap that other tests have used.
std::string surveyAlone(StringRef input) {
  SmallString<128> output;
  if (llvm::sys::fs::createTemporaryFile("rows", "txt", output))
    return "no temporary file";
  llvm::FileRemover remover(output);
  StringRef tool = "mlir_ext/tools/mlir-ext-rows";
  llvm::sys::ExecuteAndWait(tool, {tool, input}, std::nullopt,
                            {"", StringRef(output), ""});
  auto text = llvm::MemoryBuffer::getFile(output);
  return text ? (*text)->getBuffer().str() : "no output";
}

/// If upstream gets the input right, it has mended the fault, and the row can
/// end there. A use of freed memory can show in several ways, which "or" joins.
TEST_P(EachCorrection, IsStillNeeded) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  GTEST_SKIP() << "ASan's allocator changes how upstream goes wrong";
#endif
  const llvm::StringMap<StringRef> explanations = {
      {"a crash", "upstream crashes"},
      {"a hang", "upstream does not end"},
      {"no fixpoint", "upstream fails or does not converge"},
      {"invalid IR", "upstream leaves"},
      {"a lost encoding", "upstream loses"},
      {"a wrong result", "upstream changes"}};
  auto file = llvm::MemoryBuffer::getFile(path);
  ASSERT_TRUE(file);
  StringRef stated =
      (*file)->getBuffer().split("// Symptom: ").second.split(".\n").first;
  std::string survey = surveyAlone(row.input);
  StringRef found = StringRef(survey).split(": needed: ").second;
  EXPECT_TRUE(llvm::any_of(llvm::split(stated, " or "),
                           [&](StringRef symptom) {
                             return explanations.contains(symptom) &&
                                    found.starts_with(
                                        explanations.lookup(symptom));
                           }))
      << path << " states '" << stated.str() << "', but " << survey;
}

/// A user's own call of a driver.
struct OwnCall : PassWrapper<OwnCall, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OwnCall)
  StringRef getArgument() const override { return "own-call"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateCanonicalizationPatterns(patterns);
    if (failed(ext::applyPatternsAndFoldGreedily(getOperation(),
                                                 std::move(patterns))))
      signalPassFailure();
  }
};

INSTANTIATE_TEST_SUITE_P(Rows, EachCorrection,
                         testing::ValuesIn(getRows<Correction>()), getTestName);

/// Whatever the release on which its fault was seen.
struct AnyCorrection : testing::TestWithParam<const Row *> {
  PassCheck check;
  StringRef input = getRowInputs().at(GetParam()->input);

  void SetUp() override {
    if (GetParam()->release != LLVM_VERSION_MAJOR &&
        !fuzz::parseQuietly(input, check))
      GTEST_SKIP() << "this MLIR rejects the input";
  }
};

TEST_P(AnyCorrection, KeepsWhatItsInputSays) {
  if (input.contains("// Keeps: "))
    EXPECT_EQ(
        findLostText(input, getChecker().getOutput(input, /*isOurs=*/true)),
        std::nullopt);
}

TEST_P(AnyCorrection, MakesOurPassesAndDriversRight) {
  PassRegistration<OwnCall>();
  // Where the validator lacks an op or a type, upstream's fault is a crash or
  // invalid IR.
  check.allowsUnsupported = true;
  for (StringRef pipeline :
       {"ext-canonicalize{test-convergence}", "ext-simplify-loops",
        "ext-range-canonicalize", "ext-affine-simplify-structures", "own-call"})
    EXPECT_EQ(check.findFault(input, pipeline), "");
}

INSTANTIATE_TEST_SUITE_P(Rows, AnyCorrection,
                         testing::ValuesIn(getRows<Correction, false>()),
                         getTestName);

struct EachPrediction : EachRow {};

/// The property test does the same on random programs.
TEST_P(EachPrediction, SkipsNothingThatWouldApply) {
  check.allowsUnsupported = true;
  for (StringRef pipeline :
       {"ext-canonicalize{check-predictions}",
        "ext-canonicalize{check-predictions corrections=false}"}) {
    EXPECT_EQ(check.findFault(print(*input), pipeline), "");
    EXPECT_NE(print(*check.output), print(*input));
  }
}

INSTANTIATE_TEST_SUITE_P(Rows, EachPrediction,
                         testing::ValuesIn(getRows<Prediction, false>()),
                         getTestName);

TEST(RowCheck, FindsTheHooksThatAreGone) {
  Prediction row("",
                 {{"scf.if", "CombineIfs"},
                  {"arith.addi"},
                  {"scf.if", "OldName", {"CombineIfs"}},
                  {"scf.if", "OldName"},
                  {"scf.for", "CombineIfs"},
                  {"arith.removed"}},
                 "", "");
  row.dialect = "scf";
  EXPECT_THAT(
      getChecker().findMissingHooks(row),
      testing::ElementsAre(&row.hooks[3], &row.hooks[4], &row.hooks[5]));
  // Its driver would take this for a user's pattern of the same name.
  row.dialect = "arith";
  EXPECT_THAT(getChecker().findMissingHooks(row),
              testing::Contains(&row.hooks[0]));
}

/// MLIR 21 and 22 drop both casts.
constexpr StringLiteral kMiscompiled = R"(
  func.func @f(%x: index) -> index {
    %narrow = arith.index_cast %x : index to i8
    %wide = arith.index_cast %narrow : i8 to index
    return %wide : index
  })";

TEST(RowCheck, TellsWhoGetsAnInputWrong) {
  RowChecker &checker = getChecker();
  EXPECT_EQ(checker.tryInput(kMiscompiled).kind, RowStatus::Kind::Needed);
  EXPECT_EQ(
      checker.tryInput("func.func @f(%x: i8) -> i8 { return %x : i8 }").kind,
      RowStatus::Kind::NotNeeded);
  RowChecker uncorrected(getStockRegistry(),
                         "ext-canonicalize{corrections=false}");
  EXPECT_EQ(uncorrected.tryInput(kMiscompiled).kind,
            RowStatus::Kind::NotCorrected);
}

TEST(RowCheck, GoesByTheTextWhereNothingCanRun) {
  auto tryKeeping = [](const std::string &text) {
    return getChecker()
        .tryInput("// Keeps: " + text + R"(
          func.func @f() -> !shape.witness {
            %false = arith.constant false
            %w = shape.cstr_require %false, "fails"
            return %w : !shape.witness
          })")
        .kind;
  };
  EXPECT_EQ(tryKeeping("cstr_require"), RowStatus::Kind::Needed);
  EXPECT_EQ(tryKeeping("return"), RowStatus::Kind::NotNeeded);
  EXPECT_EQ(tryKeeping("absent"), RowStatus::Kind::NotCorrected);
}

TEST(RowCheck, PassesNoInputThatItCouldNotRun) {
  RowChecker &checker = getChecker();
  RowStatus rejected = checker.tryInput("arith.removed");
  EXPECT_EQ(rejected.kind, RowStatus::Kind::Unchecked);
  EXPECT_THAT(rejected.explanation, HasSubstr("arith.removed"));
  RowStatus unsupported = checker.tryInput(R"(
    func.func @f() -> i32 {
      %0 = spirv.Constant 1 : i32
      return %0 : i32
    })");
  EXPECT_EQ(unsupported.kind, RowStatus::Kind::Unchecked);
  EXPECT_THAT(unsupported.explanation, HasSubstr("spirv.Constant"));
}

} // namespace
} // namespace mlir::ext::test
