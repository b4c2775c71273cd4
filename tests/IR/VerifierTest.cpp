//===- VerifierTest.cpp - Our verifier against upstream's -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// For a long run on other programs, set EDITS to the number of edits of each
// program, and PROGRAMS to a file that lists them.

#include "mlir_ext/IR/Verifier.h"
#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/IR/LocalVerifier.h"
#include "mlir_ext/IR/internal/Dominators.h"
#include "mlir_ext/Support/Releases.h"
#include "tests/IR/Edits.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ThreadPool.h"
#include "gtest/gtest.h"

#include <csignal>
#include <fstream>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::ext::test {
using detail::Random;
namespace {

constexpr bool kIsOn = detail::Releases{21, 22}.includeThisOne();

/// Each is followed by edits, all under one verifier.
constexpr StringLiteral kPasses[] = {
    "canonicalize, cse",
    "one-shot-bufferize{bufferize-function-boundaries}, "
    "convert-linalg-to-loops",
    "expand-strided-metadata, lower-affine, convert-scf-to-cf",
    "convert-to-llvm, reconcile-unrealized-casts"};

/// Shared with the child processes.
struct Tally {
  int64_t numEdits, numInvalid, numValid;
  /// Valid programs that ours left to upstream's verifier.
  int64_t numDoubts;
  /// Ours accepted what upstream's objects to, or spoke, or crashed.
  int64_t numFaults;
  int64_t numCrashesOfUpstream;
  bool isInOurs;
};

/// One verifier follows one program through its passes and edits.
class Comparison {
public:
  Comparison(TestContext &context, ModuleOp module, uint64_t seed, Tally &tally)
      : context(context), module(module), random(seed), tally(tally) {}

  void run(int64_t numEdits) {
    int64_t share = numEdits / static_cast<int64_t>(std::size(kPasses) + 1);
    edit(share);
    for (StringRef passes : kPasses) {
      if (failed(context.runPasses(module, passes)))
        return;
      edit(share);
    }
  }

private:
  void edit(int64_t count) {
    compare(module, /*isRecursive=*/true);
    Editor editor(module, random);
    for (int64_t i = 0; i != count; ++i, ++tally.numEdits) {
      Operation *op = editor.edit();
      // As a pass manager does, after a nested pass and after its parent.
      Operation *unit = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
      if (unit && random.chance(30))
        compare(unit, /*isRecursive=*/true);
      if (random.chance(15))
        compare(module, /*isRecursive=*/false);
      if (!compare(module, /*isRecursive=*/true) || random.chance(60)) {
        editor.undo();
        if (random.chance(50))
          compare(module, /*isRecursive=*/true);
      }
    }
  }

  bool compare(Operation *op, bool isRecursive) {
    // Upstream's may also allocate without end.
    alarm(/*seconds=*/5);
    context.diagnostics.clear();
    bool isValid = succeeded(verify(op, isRecursive));
    std::string objection = std::exchange(context.diagnostics, "");
    if (random.chance(20))
      context.setThreadPool(threads);
    tally.isInOurs = true;
    bool isAccepted = verifier.accepts(op, isRecursive);
    tally.isInOurs = false;
    context.disableMultithreading();
    ++(isValid ? tally.numValid : tally.numInvalid);
    tally.numDoubts += isValid && isRecursive && !isAccepted;
    if ((!context.diagnostics.empty() ||
         (isAccepted && (!isValid || !objection.empty()))) &&
        tally.numFaults++ < 3)
      llvm::errs() << "ours said '" << context.diagnostics
                   << "', and upstream's " << objection << "\n";
    return isValid;
  }

  TestContext &context;
  ModuleOp module;
  Random random;
  Tally &tally;
  Verifier verifier{&context};
  llvm::DefaultThreadPool threads{llvm::hardware_concurrency(2)};
};

/// Upstream's verifier and passes crash on some of what we make, so each
/// comparison has a process of its own.
class Campaign {
public:
  explicit Campaign(TestContext &context) : context(context) {
    mlir::registerAllPasses();
  }
  ~Campaign() { munmap(&tally, sizeof(Tally)); }

  void run(ModuleOp module, Random &random, int64_t numEdits) {
    int64_t goal = tally.numEdits + numEdits;
    for (int tries = 0; tries != 20 && tally.numEdits < goal; ++tries) {
      uint64_t seed = random.next();
      pid_t child = fork();
      if (child == 0) {
        // A sanitizer would take its time over each crash.
        llvm::sys::Process::PreventCoreFiles();
        std::signal(SIGSEGV, SIG_DFL);
        Comparison(context, module, seed, tally).run(numEdits);
        std::_Exit(EXIT_SUCCESS);
      }
      int status = 0;
      ASSERT_EQ(waitpid(child, &status, 0), child);
      if (std::exchange(tally.isInOurs, false))
        ++tally.numFaults;
      else
        tally.numCrashesOfUpstream += status != 0;
    }
  }

  Tally &tally =
      *static_cast<Tally *>(mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE,
                                 MAP_SHARED | MAP_ANONYMOUS, -1, 0));

private:
  TestContext &context;
};

uint64_t getSeed() { return GTEST_FLAG_GET(random_seed); }

TEST(Verifier, AgreesWithUpstreamOnEditedPrograms) {
  TestContext context(
      [](DialectRegistry &registry) { mlir::registerAllExtensions(registry); });
  Random random(getSeed());
  Campaign campaign(context);
  const char *count = std::getenv("EDITS");
  int64_t numEdits = count ? std::stoll(count) : 250;
  const char *list = std::getenv("PROGRAMS");
  std::ifstream paths(list ? list : "");
  for (std::string path; std::getline(paths, path);)
    if (Module module = parseSourceFile<ModuleOp>(path, &context))
      campaign.run(*module, random, numEdits);
  for (int i = 0; !list && i != 60; ++i)
    campaign.run(*context.parse(context.drawValid(
                     [&] { return fuzz::generateProgram(random); })),
                 random, numEdits);

  const Tally &tally = campaign.tally;
  llvm::errs() << tally.numEdits << " edits; verdicts: " << tally.numValid
               << " valid, " << tally.numInvalid << " invalid; "
               << tally.numDoubts
               << " valid ones left to upstream, which crashed "
               << tally.numCrashesOfUpstream << " times\n";
  EXPECT_EQ(tally.numFaults, 0);
  EXPECT_GT(tally.numInvalid, tally.numEdits / 4);
  EXPECT_TRUE(!kIsOn || tally.numDoubts < tally.numValid / 20);
}

/// A user's op. It counts its verifications, and some forms of it look around.
struct ProbeOp : Op<ProbeOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeOp)
  using Op::Op;
  static StringRef getOperationName() { return "user.probe"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  static inline std::atomic<int> numCalls = 0;

  LogicalResult verify() {
    ++numCalls;
    Operation *op = *this;
    if (op->getDiscardableAttr("warns"))
      mlir::emitWarning(getLoc(), "a warning");
    if (auto symbol =
            dyn_cast_if_present<SymbolRefAttr>(op->getDiscardableAttr("needs"));
        symbol && !SymbolTable::lookupNearestSymbolFrom(op, symbol))
      return emitError("no such symbol");
    if (op->getParentOfType<ModuleOp>()->getDiscardableAttr("user.closed"))
      return emitError("the module is closed");
    for (Value operand : op->getOperands())
      if (!operand.getDefiningOp())
        return emitError("an argument");
    for (Type type : op->getResultTypes())
      if (auto record = dyn_cast<LLVM::LLVMStructType>(type);
          record && !record.getBody().empty())
        return emitError("a struct with a body");
    return success();
  }
};

struct UserDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UserDialect)
  static StringRef getDialectNamespace() { return "user"; }
  explicit UserDialect(MLIRContext *context)
      : Dialect("user", context, TypeID::get<UserDialect>()) {
    addOperations<ProbeOp>();
  }
};

void addUserDialect(DialectRegistry &registry) {
  registry.insert<UserDialect>();
}

void addAsLocal(DialectRegistry &registry) {
  addUserDialect(registry);
  addLocalVerifier(registry, "user.probe");
}

constexpr StringLiteral kProbes = R"(
  func.func private @g()
  func.func @f(%a: i32) {
    %b = "user.probe"() : () -> i32
    "user.probe"(%b) : (i32) -> ()
    "user.probe"(%b) : (i32) -> ()
    "user.probe"() {needs = @g} : () -> ()
    return
  })";

int countCalls(Verifier &verifier, Operation *op) {
  ProbeOp::numCalls = 0;
  EXPECT_TRUE(succeeded(verifier.verify(op)));
  return ProbeOp::numCalls;
}

TEST(Verifier, VerifiesOnlyWhatRefersOutOfAnUnchangedFunction) {
  TestContext context(addUserDialect);
  Module module = context.parse(kProbes);
  Verifier verifier(&context);
  EXPECT_EQ(countCalls(verifier, *module), 4);
  EXPECT_EQ(countCalls(verifier, *module), kIsOn ? 1 : 4);
  findOps(*module, "func.func").front()->erase();
  EXPECT_TRUE(failed(verifier.verify(findOps(*module, "func.func").front())));
  EXPECT_EQ(StringRef(context.diagnostics).count("no such symbol"), 1U);
}

TEST(Verifier, VerifiesEachSignatureOfALocalOpOnce) {
  TestContext context(addAsLocal);
  Verifier verifier(&context);
  Module first = context.parse(kProbes);
  Module second = context.parse(kProbes);
  EXPECT_EQ(countCalls(verifier, *first), kIsOn ? 3 : 4);
  EXPECT_EQ(countCalls(verifier, *second), kIsOn ? 0 : 4);
}

TEST(Verifier, TheEditsFindAFalseDeclaration) {
  for (bool isDeclared : {false, true}) {
    TestContext context(isDeclared ? addAsLocal : addUserDialect);
    Random random(1);
    Campaign campaign(context);
    campaign.run(*context.parse(kProbes), random, 2000);
    EXPECT_EQ(campaign.tally.numFaults != 0, isDeclared && kIsOn);
  }
}

TEST(Verifier, SeesAChangeAroundAFunction) {
  TestContext context(addUserDialect);
  Module module = context.parse(R"(func.func @f() {
    "user.probe"() : () -> ()
    return
  })");
  Verifier verifier(&context);
  EXPECT_TRUE(succeeded(verifier.verify(*module)));
  (*module)->setDiscardableAttr("user.closed", UnitAttr::get(&context));
  EXPECT_TRUE(failed(verifier.verify(*module)));
}

TEST(Verifier, SeesAMutableTypeChange) {
  TestContext context(addAsLocal);
  context.getOrLoadDialect("llvm");
  Module module = context.parse(R"(func.func @f() {
    %s = "user.probe"() : () -> i32
    return
  })");
  auto record = LLVM::LLVMStructType::getIdentified(&context, "later");
  findOps(*module, "user.probe").front()->getResult(0).setType(record);
  Verifier verifier(&context);
  EXPECT_TRUE(succeeded(verifier.verify(*module)));
  ASSERT_TRUE(
      succeeded(record.setBody({IntegerType::get(&context, 1)}, false)));
  EXPECT_TRUE(failed(verifier.verify(*module)));
}

TEST(Verifier, RepeatsAWarningEachTime) {
  TestContext context(addAsLocal);
  Module module = context.parse(R"("user.probe"() {warns} : () -> ())");
  Verifier verifier(&context);
  for (int i = 0; i != 3; ++i) {
    context.diagnostics.clear();
    EXPECT_TRUE(succeeded(verifier.verify(*module)));
    EXPECT_EQ(StringRef(context.diagnostics).count("a warning"), 1U);
  }
}

/// Each edit makes a program invalid where an earlier check has passed.
TEST(Verifier, SeesWhatUpstreamsOpsReadFromAfar) {
  TestContext context;
  Module module = context.parse(R"(
    %c = arith.constant true
    memref.alloca_scope { scf.if %c { %0 = memref.alloca() : memref<f32> } }
    tosa.variable @v : tensor<f32>
    func.func @f() {
      %0 = tosa.variable_read @v : tensor<f32>
      return
    })");
  Verifier verifier(&context);
  ASSERT_TRUE(succeeded(verifier.verify(*module)));
  Operation *branch = findOps(*module, "scf.if").front();
  Operation *copy = OpBuilder(branch->getParentOp()).clone(*branch);
  EXPECT_TRUE(failed(verifier.verify(*module)));
  copy->erase();
  ASSERT_TRUE(succeeded(verifier.verify(*module)));
  findOps(*module, "tosa.variable").front()->erase();
  EXPECT_EQ(failed(verifier.verify(*module)), failed(verify(*module)));
}

TEST(Verifier, SeesTheOpsThatAnLLVMFunctionLooksFor) {
  TestContext context;
  Module module = context.parse(R"(
    llvm.func @f() { llvm.return }
    llvm.func @g() {
      llvm.blocktag <id = 1>
      llvm.return
    })");
  Verifier verifier(&context);
  OpBuilder builder(findOps(*module, "llvm.return").front());
  Operation *tag = findOps(*module, "llvm.blocktag").front();
  for (int numTags = 0; numTags != 3; ++numTags) {
    EXPECT_EQ(succeeded(verifier.verify(*module)), numTags < 2);
    builder.clone(*tag);
  }
}

TEST(Verifier, LetsAVerifierStoreItsCacheAgain) {
  TestContext context;
  Module module = context.parse(R"(
    func.func @f(%a: memref<4xf32>, %s: memref<f32>) {
      linalg.dot ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%s : memref<f32>)
      return
    })");
  Operation *dot = findOps(*module, "linalg.dot").front();
  Verifier verifier(&context);
  for (int i = 0; i != 3; ++i) {
    EXPECT_TRUE(dot->removeDiscardableAttr("linalg.memoized_indexing_maps"));
    EXPECT_TRUE(succeeded(verifier.verify(*module)));
  }
}

TEST(Verifier, RunsInsideADiagnosticHandler) {
  TestContext context(addUserDialect);
  context.enableMultithreading();
  std::string text;
  for (int i = 0; i != 500; ++i)
    text += llvm::formatv("func.func @f{0}() {{ return }\n", i);
  Module module = context.parse(text);
  bool isValid = false;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &) {
    isValid = succeeded(Verifier(&context).verify(*module));
  });
  emitRemark(module->getLoc(), "look");
  EXPECT_TRUE(isValid);
}

TEST(Verifier, SurvivesADeepAttribute) {
  TestContext context;
  Module module = context.parse("func.func @f() { return }");
  Attribute deep = UnitAttr::get(&context);
  for (int i = 0; i != 100000; ++i)
    deep = ArrayAttr::get(&context, deep);
  findOps(*module, "func.return").front()->setDiscardableAttr("deep", deep);
  Verifier verifier(&context);
  for (int i = 0; i != 2; ++i)
    EXPECT_TRUE(succeeded(verifier.verify(*module)));
}

TEST(Dominators, AgreeWithUpstreamOnAnyGraph) {
  TestContext context;
  Random random(getSeed());
  for (int round = 0; round != 300; ++round) {
    int64_t size = random.between(1, 16);
    std::string text = "\"any.op\"() ({ \"any.go\"()[^b1] : () -> ()\n";
    for (int64_t i = 1; i <= size; ++i)
      text += llvm::formatv("^b{0}: \"any.go\"()[^b{1}, ^b{2}] : () -> ()\n", i,
                            std::min(size, i + random.between(0, 3)),
                            random.between(1, size));
    Module module = context.parse(text + "}) : () -> ()");
    Region &region = module->getBody()->front().getRegion(0);
    detail::Dominators ours(region);
    DominanceInfo theirs;
    for (Block &a : region)
      for (Block &b : region)
        ASSERT_EQ(ours.dominates(&a, &b), theirs.dominates(&a, &b)) << text;
  }
}

} // namespace
} // namespace mlir::ext::test
