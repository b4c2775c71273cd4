//===- CompatibilityTest.cpp - The branches for other releases ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/GreedySettings.h"
#include "tests/Compatibility/Imitations.h"

#include "mlir/IR/BuiltinOps.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {
using namespace detail;

TEST(Compatibility, ALoopIsUnsignedOnlyWhereItCanSaySo) {
  EXPECT_TRUE(comparesUnsigned(UnsignedLoop()));
  EXPECT_FALSE(comparesUnsigned(SignedOnlyLoop()));
}

TEST(Compatibility, APartialFoldHookGivesWayToTheOpsFold) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Attribute operand = UnitAttr::get(&context);
  PartlyFoldingOp op;
  SmallVector<OpFoldResult> results;
  ASSERT_TRUE(succeeded(runOwnFolder(&op, operand, results)));
  EXPECT_EQ(cast<Attribute>(results.front()), operand);
}

TEST(Attributes, InherentAndDiscardableOnesStayApart) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  Operation *op = *module;
  EXPECT_FALSE(findSymbolName(op));

  auto name = StringAttr::get(&context, "name");
  putAttr(op, "sym_name", name);
  putAttr(op, "t.mark", name);
  EXPECT_EQ(module->getSymNameAttr(), name);
  EXPECT_EQ(findSymbolName(op), name);
  EXPECT_EQ(findAttr(op, "t.mark"), name);
  EXPECT_EQ(op->getRawDictionaryAttrs().size(), 1U);
  EXPECT_EQ(getAllAttrs(op).size(), 2U);

  putAttr(op, "sym_name", nullptr);
  putAttr(op, "t.mark", nullptr);
  EXPECT_TRUE(getAllAttrs(op).empty());
}

/// If this fails, upstream has a setting that our drivers have to learn.
TEST(GreedySettings, AllOfThisReleaseAreKnown) {
  EXPECT_FALSE(UnknownSettings<GreedyRewriteConfig>().exist());
}

TEST(GreedySettings, CSEIsReadWhereItExists) {
  EXPECT_FALSE(asksForCSE(ConfigWith<NoSetting, NoSetting>()));
  ConfigWithCSE<> config;
  EXPECT_FALSE(asksForCSE(config));
  config.enableCSEBetweenIterations(true);
  EXPECT_TRUE(asksForCSE(config));
  EXPECT_FALSE(UnknownSettings<ConfigWithCSE<>>().exist());
}

/// `change` sets the unknown setting. Neither the known ones nor the contents
/// of the padding may be taken for it.
template <typename Config, typename Change>
void expectFound(Change change) {
  alignas(Config) std::array<unsigned char, sizeof(Config)> place;
  place.fill(0x5A);
  Config &config = *new (place.data()) Config;
  config.setMaxIterations(3);
  config.enableFolding(false);
  UnknownSettings<Config> unknown;
  EXPECT_TRUE(unknown.exist());
  EXPECT_FALSE(unknown.areSetIn(config));
  change(config);
  EXPECT_TRUE(unknown.areSetIn(config));
}

TEST(GreedySettings, ANewOneIsFoundWhereverItLies) {
  auto setInner = [](auto &config) { config.inner.value = false; };
  auto setLast = [](auto &config) { config.last.value = 1; };
  expectFound<ConfigWith<Setting<bool, true>, NoSetting>>(setInner);
  expectFound<ConfigWithCSE<Setting<bool, true>>>(setInner);
  expectFound<ConfigWith<NoSetting, Setting<char, 0>>>(setLast);
  expectFound<ConfigWith<NoSetting, Setting<int64_t, -1>>>(setLast);
}

TEST(GreedySettings, ANewOneIsReportedOnceAndOnlyIfSet) {
  ConfigWith<NoSetting, Setting<bool, false>> config;
  auto report = [&] {
    testing::internal::CaptureStderr();
    reportUnknownSettings(config);
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(report(), "");
  config.last.value = true;
  EXPECT_TRUE(StringRef(report()).contains("newer than mlir_ext"));
  EXPECT_EQ(report(), "");
}

} // namespace
} // namespace mlir::ext::test
