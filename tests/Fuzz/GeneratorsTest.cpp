//===- GeneratorsTest.cpp - What the generators write ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Fuzz/Mutate.h"
#include "tests/support/Behavior.h"
#include "tests/support/TestContext.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

/// The ops that mlir_ext has code for, or meets through an interface.
constexpr std::pair<const char *, const char *> kOps[] = {
    {"affine", "apply delinearize_index for if linearize_index load max min "
               "parallel prefetch store vector_load vector_store"},
    {"arith",
     "addi addui_extended andi ceildivsi ceildivui cmpi constant divsi divui "
     "extsi extui floordivsi index_cast "
     "index_castui maxsi maxui minsi minui muli mulsi_extended mului_extended "
     "ori remsi remui select shli shrsi shrui subi trunci xori"},
    {"cf", "assert br cond_br switch"},
    {"func", "call"},
    {"gpu", "block_dim block_id grid_dim launch thread_id"},
    {"index", "add casts castu cmp rems"},
    {"llvm", "intr.assume"},
    {"linalg", "generic index"},
    {"memref", "alloc alloca alloca_scope cast collapse_shape copy dealloc dim "
               "expand_shape extract_strided_metadata load rank "
               "reinterpret_cast store subview"},
    {"scf", "execute_region for forall if index_switch parallel reduce while"},
    {"tensor",
     "cast collapse_shape dim empty expand_shape extract extract_slice "
     "generate insert insert_slice pad parallel_insert_slice rank"},
    {"ub", "poison"},
    {"vector", "broadcast create_mask extract mask maskedload step "
               "transfer_read transfer_write"},
};

using Generators = testing::TestWithParam<bool>;

TEST_P(Generators, WriteEveryOpInProgramsThatRun) {
  constexpr unsigned numPrograms = 3000;
  TestContext context;
  llvm::StringSet<> executed;
  unsigned numIdle = 0, numInvalid = 0;
  for (uint64_t seed = 0; seed != numPrograms; ++seed) {
    Random random(seed);
    Module module = parseQuietly(
        generateProgram(random, {/*hasNarrowIndex=*/GetParam()}), context);
    numInvalid += !module;
    if (!module)
      continue;
    // An op that the interpreter does not cover counts as a difference.
    ASSERT_EQ(compareBehavior(*module, *module, 3).difference, "")
        << print(*module);
    numIdle += forEachStep(*module, 6, seed, [&](const Snapshot &snapshot) {
                 executed.insert(snapshot.at->getName().getStringRef());
               }) == 0;
  }
  EXPECT_LT(numInvalid, numPrograms / 20);
  EXPECT_LT(numIdle, numPrograms / 10);
  for (auto [dialect, names] : kOps)
    for (StringRef name : llvm::split(names, ' '))
      EXPECT_TRUE(executed.contains((dialect + ("." + name)).str()))
          << dialect << "." << name.str();
}

INSTANTIATE_TEST_SUITE_P(EachIndexWidth, Generators, testing::Bool());

TEST(ForEachStep, ShowsValuesShapesAndPoisonOfDefinedRuns) {
  TestContext context;
  Module module = context.parse(R"(
    func.func @f(%n: index, %x: i8) attributes {ext.inputs = [array<i64: 3, 127>, array<i64: -1, 0>]} {
      %t = tensor.empty(%n) : tensor<?x2xi8>
      %wrapped = arith.addi %x, %x : i8
      %poison = arith.addi %x, %x overflow<nsw> : i8
      return
    })");
  SmallVector<Value> results;
  unsigned numSteps = 0;
  unsigned numRuns = forEachStep(*module, 0, 1, [&](const Snapshot &snapshot) {
    ++numSteps;
    llvm::append_range(results, snapshot.at->getResults());
    if (snapshot.at->getNextNode())
      return;
    EXPECT_EQ(snapshot.getShape(results[0]), SmallVector<int64_t>({3, 2}));
    EXPECT_EQ(snapshot.getNumber(results[1]), -2);
    EXPECT_EQ(snapshot.getNumber(results[2]), std::nullopt);
  });
  EXPECT_EQ(numRuns, 1U);
  EXPECT_EQ(numSteps, 4U);
}

} // namespace
} // namespace mlir::ext::test
