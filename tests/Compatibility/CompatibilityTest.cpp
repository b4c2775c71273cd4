//===- CompatibilityTest.cpp - The branches for other releases ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/Attributes.h"

#include "mlir/IR/BuiltinOps.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {
using namespace detail;

// These imitate the classes of other releases.

struct ConfigWithoutCSE {};
struct ConfigWithCSE {
  bool isCSEBetweenIterationsEnabled() const { return isEnabled; }
  bool isEnabled;
};

struct SignedOnlyLoop {};

struct UnsignedLoop {
  bool getUnsignedCmp() { return true; }
};

/// An op whose name has a hook that can fold some results only, as is proposed
/// for a later release.
struct PartlyFoldingOp {
  struct Name {
    struct Results {};
    Results foldHook(Operation *, ArrayRef<Attribute>) const;
  };

  Name getName();
  LogicalResult fold(ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) {
    results.push_back(operands.front());
    return success();
  }
};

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

TEST(Compatibility, CSEIsReadWhereItExists) {
  EXPECT_FALSE(asksForCSE(ConfigWithoutCSE()));
  EXPECT_FALSE(asksForCSE(ConfigWithCSE{false}));
  EXPECT_TRUE(asksForCSE(ConfigWithCSE{true}));
}

} // namespace
} // namespace mlir::ext::test
