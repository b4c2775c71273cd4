//===- InstrumentationTest.cpp - Listeners, profiles and actions ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Rewrite/RewriteProfile.h"
#include "tests/Rewrite/DriverTest.h"

#include "llvm/Support/JSON.h"

namespace mlir::ext::test {
namespace {

struct Instrumentation : DriverTest {
  Instrumentation() {
    parseBody(R"("t.a"() : () -> () "t.a"() : () -> ())");
    addRenaming("t.a", "t.b");
    addPattern("Picky \"one\"", "t.b",
               [](Operation *op, PatternRewriter &rewriter) {
                 return rewriter.notifyMatchFailure(op, "no \\ way");
               });
  }
};

TEST_F(Instrumentation, TheListenerHearsOfEachStep) {
  struct Log : RewriterBase::Listener {
    void notifyOperationInserted(Operation *, OpBuilder::InsertPoint) override {
      text += "+";
    }
    void notifyOperationErased(Operation *) override { text += "-"; }
    void notifyPatternBegin(const Pattern &, Operation *) override {
      text += "(";
    }
    void notifyPatternEnd(const Pattern &, LogicalResult) override {
      text += ")";
    }
    void notifyMatchFailure(Location,
                            function_ref<void(Diagnostic &)>) override {
      text += "?";
    }
    std::string text;
  } log;
  config.greedy.setListener(&log);
  EXPECT_TRUE(converges());
  EXPECT_EQ(log.text, "(+-)(?)(+-)(?)(?)");
}

TEST_F(Instrumentation, TheProfileCountsAndKeepsTextAsText) {
  RewriteProfile profile;
  config.profile = &profile;
  EXPECT_TRUE(converges());
  auto read = [&](void (RewriteProfile::*print)(raw_ostream &) const,
                  StringRef key) {
    std::string text;
    llvm::raw_string_ostream os(text);
    (profile.*print)(os);
    llvm::json::Value root = llvm::cantFail(llvm::json::parse(text));
    if (key == "rewrites")
      EXPECT_EQ(root.getAsObject()->getInteger("version"), 1);
    return *root.getAsObject()->getArray(key);
  };
  std::map<std::string, llvm::json::Object> rows;
  int64_t numAttempts = 0;
  for (llvm::json::Value &row : read(&RewriteProfile::printJson, "rewrites")) {
    llvm::json::Object &fields = *row.getAsObject();
    rows[fields.getString("name").value_or("").str()] = fields;
    EXPECT_TRUE(fields.getNumber("seconds"));
    numAttempts += fields.getInteger("attempts").value_or(0);
  }
  EXPECT_EQ(rows["pattern t.a to t.b"].getInteger("successes"), 2);
  llvm::json::Value failures = llvm::json::Array{
      llvm::json::Object{{"reason", "no \\ way"}, {"count", 3}}};
  EXPECT_TRUE(rows["pattern Picky \"one\""]["failures"] == failures);
  EXPECT_EQ(static_cast<int64_t>(
                read(&RewriteProfile::printTrace, "traceEvents").size()),
            numAttempts);
}

TEST_F(Instrumentation, AnActionHandlerCanSkipARewrite) {
  int numSeen = 0;
  context.registerActionHandler(
      [&](function_ref<void()> run, const tracing::Action &action) {
        const auto *rewrite = dyn_cast<RewriteAction>(&action);
        if (!rewrite || rewrite->getName() != "pattern t.a to t.b" ||
            ++numSeen == 1)
          run();
      });
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.a"), 1U);
}

} // namespace
} // namespace mlir::ext::test
