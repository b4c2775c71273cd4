//===- FoldGuardTest.cpp - Faulty folders of a user's dialect -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "tests/Rewrite/DriverTest.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/FoldInterfaces.h"

namespace mlir::ext::test {
namespace {

/// What the folder of `u.op` does in the test that is running.
std::function<OpFoldResult(Operation *, ArrayRef<Attribute>)> folder;

struct UserFolds : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;
  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    if (OpFoldResult result = folder(op, operands))
      results.push_back(result);
    return failure(results.empty());
  }
};

struct UserDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UserDialect)
  static StringRef getDialectNamespace() { return "u"; }
  explicit UserDialect(MLIRContext *context)
      : Dialect("u", context, TypeID::get<UserDialect>()) {
    allowUnknownOperations();
    addInterfaces<UserFolds>();
  }
  /// Like many, it takes whatever it is given.
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                 Location location) override {
    return arith::ConstantOp::create(builder, location, type,
                                     cast<TypedAttr>(value));
  }
};

struct FoldGuards : DriverTest {
  FoldGuards() { context.loadDialect<UserDialect, arith::ArithDialect>(); }

  /// Whether an op with a result of `type` is replaced by `result`, or by its
  /// operand, an i32, if that is null.
  bool replaces(const std::string &type, Attribute result = {}) {
    parseBody(R"(%r = "u.op"(%a) : (i32) -> )" + type + R"(
        "t.use"(%r) : ()" +
              type + ") -> ()");
    folder = [=](Operation *op, ArrayRef<Attribute>) {
      return result ? OpFoldResult(result) : op->getOperand(0);
    };
    EXPECT_TRUE(converges());
    return count("u.op") == 0;
  }

  /// Whether the folder is told the value of `constant`, which is an i32.
  bool shows(const std::string &constant) {
    parseBody("%c = " + constant + R"( : i32
        "u.op"(%c) : (i32) -> i32)");
    bool isShown = false;
    folder = [&](Operation *, ArrayRef<Attribute> operands) {
      isShown |= static_cast<bool>(operands.front());
      return OpFoldResult();
    };
    EXPECT_TRUE(converges());
    return isShown;
  }

  Builder builder{&context};
};

TEST_F(FoldGuards, ValueHasTheTypeOfTheResult) {
  EXPECT_TRUE(replaces("i32"));
  EXPECT_FALSE(replaces("i64"));
}

TEST_F(FoldGuards, ConstantFitsItsType) {
  EXPECT_TRUE(replaces("i8", builder.getI8IntegerAttr(1)));
  EXPECT_FALSE(replaces("i8", builder.getI32IntegerAttr(1)));
  EXPECT_FALSE(replaces("f32", builder.getF64FloatAttr(1)));
  EXPECT_FALSE(replaces("si32", builder.getSI32IntegerAttr(1)));
  EXPECT_TRUE(replaces("tensor<2xi32>", builder.getI32TensorAttr({1, 2})));
  EXPECT_FALSE(replaces("tensor<?xi32>", builder.getI32TensorAttr({1, 2})));
  EXPECT_FALSE(replaces("tensor<3xi32>", builder.getI32TensorAttr({1, 2})));
}

TEST_F(FoldGuards, FolderSeesOnlyNumbers) {
  EXPECT_TRUE(shows("arith.constant 1"));
  EXPECT_TRUE(shows("llvm.mlir.constant(1 : i32)"));
  EXPECT_FALSE(shows("ub.poison"));
  EXPECT_FALSE(shows("llvm.mlir.undef"));
  EXPECT_FALSE(shows("llvm.mlir.constant(1 : index)"));
}

TEST_F(FoldGuards, FolderMayAskForPoison) {
  DialectRegistry registry;
  addPoisonFolding(registry, "u");
  context.appendDialectRegistry(registry);
  EXPECT_TRUE(shows("ub.poison"));
  EXPECT_FALSE(shows("llvm.mlir.undef"));
}

TEST_F(FoldGuards, GoWithTheCorrections) {
  config.corrections = false;
  EXPECT_TRUE(shows("ub.poison"));
}

} // namespace
} // namespace mlir::ext::test
