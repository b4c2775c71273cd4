//===- ExpressionTest.cpp - Trusted helpers, by evaluation ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Our passes build affine expressions with these of upstream's helpers only:
// the operators of AffineExpr on terms that are no sums, getAffineBinaryOpExpr,
// and replaceDimsAndSymbols or replace for a renaming. Each test goes through
// some of them, and compares values at random points.

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/Support/Random.h"
#include "tests/support/TestContext.h"

#include "gtest/gtest.h"

namespace mlir::ext::detail {
using ext::detail::Random;
namespace {

/// Nothing if it divides by a number that is not positive.
using Result = std::optional<Wide>;

Result combine(AffineExprKind kind, Result lhs, Result rhs) {
  if (!lhs || !rhs)
    return std::nullopt;
  if (kind == AffineExprKind::Add)
    return *lhs + *rhs;
  if (kind == AffineExprKind::Mul)
    return *lhs * *rhs;
  if (*rhs < 1)
    return std::nullopt;
  Wide remainder = (*lhs % *rhs + *rhs) % *rhs;
  if (kind == AffineExprKind::Mod)
    return remainder;
  return (*lhs - remainder) / *rhs +
         (kind == AffineExprKind::CeilDiv && remainder != 0);
}

Result evaluate(AffineExpr expr, function_ref<Result(AffineExpr)> getLeaf) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  return binary ? combine(expr.getKind(), evaluate(binary.getLHS(), getLeaf),
                          evaluate(binary.getRHS(), getLeaf))
                : getLeaf(expr);
}

struct Expressions : testing::Test {
  Expressions() {
    module = context.parse(R"(func.func @f(%m: index, %n: index) {
      %minus_one = arith.constant -1 : index
      %eight = arith.constant 8 : index
      affine.for %i = 0 to %n { affine.for %j = 0 to %n {
        "t.use"(%i, %j, %m, %n, %minus_one, %eight)
            : (index, index, index, index, index, index) -> ()
      } }
      return })");
    values = test::findOps(*module, "t.use").front()->getOperands();
  }

  /// Over (d0, d1)[s0, s1], rich in what comes close to a remainder.
  AffineExpr draw(unsigned depth) {
    if (depth == 0) {
      auto position = static_cast<unsigned>(random.between(0, 1));
      return random.chance(60) ? getAffineDimExpr(position, &context)
                               : getAffineSymbolExpr(position, &context);
    }
    AffineExpr lhs = draw(depth - 1);
    AffineExpr divisor =
        random.chance(15)
            ? getAffineSymbolExpr(1, &context)
            : getAffineConstantExpr(random.oneOf({2, 3, 8}), &context);
    switch (random.between(0, 6)) {
    case 0:
      return lhs.floorDiv(divisor) * divisor + random.between(-2, 1);
    case 1:
      return lhs * random.between(-8, 8);
    case 2:
      return lhs.ceilDiv(divisor);
    case 3:
      return lhs % divisor;
    case 4:
      return lhs;
    default:
      return lhs + draw(random.between(0, depth - 1));
    }
  }

  AppliedMap drawApplied() {
    AppliedMap applied{AffineMap::get(2, 2, {draw(3), draw(2)}, &context), {}};
    for (int i = 0; i != 4; ++i)
      applied.operands.push_back(values[random.between(i == 3 ? 2 : 0, 5)]);
    return applied;
  }

  void expectSameResults(const AppliedMap &before, const AppliedMap &after) {
    ASSERT_TRUE(isWellFormed(after.map));
    for (int point = 0; point != 8; ++point) {
      std::array<Wide, 6> numbers = {random.between(-40, 40),
                                     random.between(-40, 40),
                                     random.between(-4, 9),
                                     random.between(1, 9),
                                     -1,
                                     8};
      auto at = [&](const AppliedMap &applied, unsigned result) {
        return evaluate(applied.map.getResult(result), [&](AffineExpr leaf) {
          Value operand =
              applied
                  .operands[getOperandPosition(leaf, applied.map.getNumDims())];
          return numbers[llvm::find(values, operand) - values.begin()];
        });
      };
      for (unsigned result : {0, 1})
        ASSERT_TRUE(!at(before, result) ||
                    at(before, result) == at(after, result))
            << show(before.map) << " became " << show(after.map);
    }
  }

  template <typename T>
  static std::string show(T printable) {
    std::string text;
    llvm::raw_string_ostream(text) << printable;
    return text;
  }

  test::TestContext context;
  test::Module module;
  SmallVector<Value> values;
  Random random{1};
};

TEST_F(Expressions, SubstitutionKeepsValues) {
  for (int trial = 0; trial != 20000; ++trial) {
    AffineExpr outer = draw(random.between(0, 2));
    std::array inner = {draw(random.between(0, 1)), draw(random.between(0, 2))};
    auto replace = [&](AffineExpr leaf) {
      auto dim = dyn_cast<AffineDimExpr>(leaf);
      return dim ? inner[dim.getPosition()] : leaf;
    };
    AffineExpr composed = substitute(outer, replace);
    ASSERT_TRUE(composed);
    std::array<Wide, 4> point = {random.between(-40, 40),
                                 random.between(-40, 40),
                                 random.between(-40, 40), random.between(1, 9)};
    auto atPoint = [&](AffineExpr expr) {
      return evaluate(expr, [&](AffineExpr leaf) {
        return point[getOperandPosition(leaf, 2)];
      });
    };
    ASSERT_TRUE(atPoint(composed) == evaluate(outer,
                                              [&](AffineExpr leaf) {
                                                return atPoint(replace(leaf));
                                              }))
        << show(outer) << " of " << show(inner[0]) << ", " << show(inner[1]);
  }
}

TEST_F(Expressions, NewOperandListsKeepValues) {
  for (int trial = 0; trial != 3000 && !HasFailure(); ++trial) {
    std::array maps = {drawApplied(), drawApplied()};
    AppliedMap canonical = canonicalizeOperands(maps[0]);
    expectSameResults(maps[0], canonical);
    EXPECT_TRUE(canonicalizeOperands(canonical) == canonical);
    expectSameResults(maps[0], demoteSymbols(maps[0]));
    std::array aligned = maps;
    alignOperands(aligned);
    EXPECT_EQ(aligned[0].operands, aligned[1].operands);
    for (auto [before, after] : llvm::zip(maps, aligned))
      expectSameResults(before, after);
  }
}

TEST_F(Expressions, ASubstitutedBoundIsABound) {
  AffineExpr leaf = getAffineDimExpr(0, &context);
  AffineExpr low = getAffineDimExpr(1, &context);
  int numBounds = 0;
  for (int trial = 0; trial != 5000; ++trial) {
    AffineExpr expr = draw(3);
    bool isUpper = random.chance(50);
    AffineExpr bound = substituteBound(expr, isUpper, leaf, low, low + 5);
    if (!bound)
      continue;
    ++numBounds;
    Wide start = random.between(-40, 40);
    std::array<Wide, 4> point = {start + random.between(0, 5), start,
                                 random.between(-9, 9), random.between(1, 9)};
    auto get = [&](AffineExpr e) { return point[getOperandPosition(e, 2)]; };
    Wide excess = *evaluate(bound, get) - *evaluate(expr, get);
    ASSERT_TRUE(isUpper ? excess >= 0 : excess <= 0) << show(expr);
  }
  EXPECT_GT(numBounds, 2500);
}

TEST_F(Expressions, AnOverflowGivesNoExpression) {
  AffineExpr huge = getAffineDimExpr(0, &context) * (int64_t{1} << 40);
  EXPECT_FALSE(substitute(huge, [&](AffineExpr) { return huge; }));
  EXPECT_FALSE(AffineSum(huge).add(huge, int64_t{1} << 23).build(&context));
}

} // namespace
} // namespace mlir::ext::detail
