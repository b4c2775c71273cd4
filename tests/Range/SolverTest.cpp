//===- SolverTest.cpp - The solver against enumeration --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Solver.h"
#include "mlir_ext/Range/internal/LinearForm.h"
#include "mlir_ext/Support/Random.h"

#include "gtest/gtest.h"

namespace mlir::ext::detail {
using ext::detail::Random;
namespace {

constexpr int kReach = 4;
constexpr unsigned kNumVariables = 3;

Constraints drawSystem(Random &random) {
  auto drawForm = [&] {
    LinearForm form = random.between(-9, 9);
    for (AtomId variable = 0; variable != kNumVariables; ++variable)
      form = form + LinearForm::ofAtom(variable) * random.between(-5, 5);
    return form;
  };
  Constraints system;
  for (AtomId variable = 0; variable != kNumVariables; ++variable)
    for (int sign : {-1, 1})
      system.rows.push_back(LinearForm::ofAtom(variable, sign) + kReach);
  for (int64_t i = random.between(1, 3); i != 0; --i) {
    // Thin slabs have rational points but often no integer one.
    LinearForm form = drawForm();
    system.rows.append({form, random.between(0, 2) - form});
    system.clauses.push_back({drawForm(), drawForm()});
  }
  return system;
}

bool satisfies(const Constraints &system, ArrayRef<Wide> point) {
  auto holds = [&](const LinearForm &form) {
    return evaluateAt(form, point) >= 0;
  };
  return llvm::all_of(system.rows, holds) &&
         llvm::all_of(system.clauses, [&](const Clause &clause) {
           return llvm::any_of(clause, holds);
         });
}

TEST(Solver, AgreesWithEnumeration) {
  constexpr int side = 2 * kReach + 1;
  Random random(1);
  int numEmpty = 0;
  for (int trial = 0; trial != 1000; ++trial) {
    Constraints system = drawSystem(random);
    bool hasPoint = false;
    for (int i = 0; i != side * side * side && !hasPoint; ++i)
      hasPoint = satisfies(system, {i % side - kReach, i / side % side - kReach,
                                    i / side / side - kReach});
    SmallVector<Wide> sample;
    ASSERT_EQ(solve(system, kNumVariables, /*budget=*/1000000, sample),
              hasPoint ? Feasibility::Feasible : Feasibility::Empty)
        << trial;
    ASSERT_TRUE(!hasPoint || satisfies(system, sample)) << trial;
    numEmpty += !hasPoint;
  }
  EXPECT_GT(numEmpty, 100);
  EXPECT_LT(numEmpty, 900);
}

TEST(LinearForm, OverflowIsSticky) {
  LinearForm huge =
      LinearForm::ofAtom(0, std::numeric_limits<int64_t>::max()) * 2;
  EXPECT_FALSE(huge.isKnown());
  EXPECT_FALSE((huge * 0).isKnown());
}

} // namespace
} // namespace mlir::ext::detail
