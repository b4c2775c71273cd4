//===- FactsTest.cpp - The prover against executed programs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Func/CallerFacts.h"
#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangeProver.h"
#include "tests/support/Behavior.h"
#include "tests/support/TestContext.h"
#include "tests/support/Untaken.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/ADT/SetVector.h"
#include "gtest/gtest.h"

#include <set>

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

/// A number, or a size, that a run was seen to have.
struct Observation {
  Value value;
  Quantity quantity;
  int64_t number;
};

/// Whatever the prover claims, of any source, is a claim that some state cannot
/// occur. So this shows it states that did occur, and it must refute none.
class FactsChecker {
public:
  FactsChecker(Random &random, Operation *module)
      : random(random), prover(knowCallers(module)) {}

  void check(const Snapshot &state);

  std::string fault;
  /// The observations of which the prover knew more than their type.
  unsigned numInformed = 0;

private:
  RangeOptions knowCallers(Operation *module) {
    RangeOptions options;
    callers.update(module, options);
    options.describeArgument = std::cref(callers);
    return options;
  }
  llvm::SetVector<Value> chooseValues(Operation *at);
  void observe(const Snapshot &state, Value value,
               SmallVectorImpl<Observation> &observations);
  void checkAlone(Operation *at, const Observation &seen, bool isThorough);
  void report(Operation *at, const Observation &seen, StringRef claim);

  Random &random;
  ext::detail::CallerFacts callers;
  RangeProver prover;
  DenseMap<Operation *, llvm::SetVector<Value>> valuesAt;
  DenseMap<Operation *, std::set<std::vector<int64_t>>> statesAt;
};

/// The newest values, what they are made from, and some others that are there.
llvm::SetVector<Value> FactsChecker::chooseValues(Operation *at) {
  SmallVector<Value> visible;
  for (Operation *op = at; op->getBlock() && !isa<ModuleOp>(op->getParentOp());
       op = op->getParentOp()) {
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      llvm::append_range(visible, earlier->getResults());
    llvm::append_range(visible, op->getBlock()->getArguments());
  }
  llvm::SetVector<Value> chosen;
  Operation *source = at->getPrevNode();
  chosen.insert_range(source ? ValueRange(source->getResults())
                             : ValueRange(at->getBlock()->getArguments()));
  SmallVector<Operation *> producers = {source ? source : at->getParentOp()};
  for (size_t i = 0; i != producers.size() && chosen.size() < 12; ++i)
    for (Value operand : producers[i]->getOperands())
      if (chosen.insert(operand) && operand.getDefiningOp())
        producers.push_back(operand.getDefiningOp());
  for (int i = 0; i != 3 && !visible.empty(); ++i)
    chosen.insert(random.oneOf(visible));
  return chosen;
}

void FactsChecker::observe(const Snapshot &state, Value value,
                           SmallVectorImpl<Observation> &observations) {
  if (value.getType().isIntOrIndex()) {
    if (std::optional<int64_t> number = state.getNumber(value))
      observations.push_back({value, prover.get(value), *number});
  } else if (isa<RankedTensorType, MemRefType>(value.getType())) {
    int64_t dimension = 0;
    for (int64_t size : state.getShape(value).value_or(SmallVector<int64_t>()))
      observations.push_back({value, prover.getSize(value, dimension++), size});
  }
}

void FactsChecker::report(Operation *at, const Observation &seen,
                          StringRef claim) {
  if (fault.empty())
    llvm::raw_string_ostream(fault)
        << claim << " is wrong where " << seen.value << " gives " << seen.number
        << ", before " << at->getLoc();
}

void FactsChecker::checkAlone(Operation *at, const Observation &seen,
                              bool isThorough) {
  auto [low, high] = isThorough ? prover.getInterval(at, seen.quantity)
                                : prover.getInterval(seen.quantity);
  if (low.value_or(seen.number) > seen.number ||
      high.value_or(seen.number) < seen.number)
    report(at, seen, "the interval");
  numInformed += low > -100 && low != high;
  if (prover.getConstant(at, seen.quantity).value_or(seen.number) !=
      seen.number)
    report(at, seen, "the constant");
  int64_t divisor = random.oneOf({2, 3, 4, 8});
  if (seen.number % divisor != 0 &&
      prover.proveMultipleOf(at, seen.quantity, divisor))
    report(at, seen, "the divisibility");
  if (seen.value.getType().isInteger(1) &&
      prover.decideCondition(at, seen.value) == (seen.number == 0))
    report(at, seen, "the outcome");
}

void FactsChecker::check(const Snapshot &state) {
  constexpr size_t maxStates = 24;
  Operation *at = state.at;
  if (!fault.empty() || statesAt[at].size() == maxStates)
    return;
  auto [chosen, isNew] = valuesAt.try_emplace(at);
  if (isNew)
    chosen->second = chooseValues(at);
  SmallVector<Observation> observations;
  for (Value value : chosen->second)
    observe(state, value, observations);
  std::vector<int64_t> numbers;
  SmallVector<Quantity> areAsSeen;
  for (const Observation &seen : observations) {
    numbers.push_back(seen.number);
    areAsSeen.append(
        {seen.quantity - seen.number, seen.number - seen.quantity});
  }
  if (numbers.empty() || !statesAt[at].insert(numbers).second)
    return;
  checkAlone(at, observations.front(), /*isThorough=*/random.chance(1));
  // All at once is the strongest check, but may be too much for the budget.
  for (size_t count : {observations.size(), size_t{3}})
    if (prover.refute(at, ArrayRef(areAsSeen).take_front(2 * count)))
      report(at, observations.front(), "some fact");
}

/// Stands for a user's op that has only this interface.
struct AbsRange : InferIntRangeInterface::FallbackModel<AbsRange> {
  void inferResultRangesFromOptional(Operation *op,
                                     ArrayRef<IntegerValueRange> operands,
                                     SetIntLatticeFn setRange) const {
    inferResultRanges(op, operands[0].getValue(),
                      [&](Value value, const ConstantIntRanges &range) {
                        setRange(value, range);
                      });
  }
  void inferResultRanges(Operation *op, ArrayRef<ConstantIntRanges> operands,
                         SetIntRangeFn setRange) const {
    // The least number is its own absolute value, which is the largest as
    // unsigned.
    APInt most = llvm::APIntOps::umax(operands[0].smin().abs(),
                                      operands[0].smax().abs());
    setRange(op->getResult(0), ConstantIntRanges::fromUnsigned(
                                   APInt::getZero(most.getBitWidth()), most));
  }
};

struct Facts : testing::Test {
  Facts() {
    context.getOrLoadDialect("math");
    RegisteredOperationName::lookup("math.absi", &context)
        ->attachInterface<AbsRange>();
  }

  /// Returns the fault, if there is one.
  std::string check(const std::string &program, unsigned numInputs) {
    Module module = context.parse(program);
    FactsChecker checker(random, *module);
    numRuns += forEachStep(*module, numInputs, random.between(0, 1 << 30),
                           [&](const Snapshot &at) { checker.check(at); });
    numInformed += checker.numInformed;
    return checker.fault.empty() ? "" : checker.fault + "\n" + program;
  }

  TestContext context{ext::registerAllExtensions};
  /// --gtest_random_seed=N tries other programs.
  Random random{static_cast<uint64_t>(GTEST_FLAG_GET(random_seed))};
  unsigned numRuns = 0;
  unsigned numInformed = 0;
};

struct EachGenerator : Facts, testing::WithParamInterface<Generator> {
  std::string generate() {
    return context.drawValid([&] {
      return generateProgram(random, {/*hasNarrowIndex=*/random.chance(15)},
                             GetParam());
    });
  }
};

TEST_P(EachGenerator, NoStateThatOccursIsRefuted) {
  for (int i = 0; i != 200; ++i)
    ASSERT_EQ(check(generate(), /*numInputs=*/12), "");
  EXPECT_GT(numRuns, 400U);
  EXPECT_GT(numInformed, 400U);
}

TEST_P(EachGenerator, NoFactLeavesCodeThatIsNotTaken) {
  for (int i = 0; i != 150; ++i) {
    std::string program = context.drawValid([&] {
      Module module = context.parse(generate());
      makeUntaken(*module, random);
      return print(*module);
    });
    ASSERT_EQ(check(program, /*numInputs=*/12), "");
  }
  EXPECT_GT(numRuns, 200U);
}

INSTANTIATE_TEST_SUITE_P(Facts, EachGenerator,
                         testing::ValuesIn(getGenerators().vec()));

TEST_F(Facts, HoldOnTheCornerCases) {
  Module module = context.parseFile("tests/Range/inputs/corner-cases.mlir");
  EXPECT_EQ(check(print(*module), /*numInputs=*/200), "");
  EXPECT_GT(numRuns, 1000U);
}

TEST_F(Facts, ComeFromTheInterfaceOfUpstreamsAnalysis) {
  Module module = context.parse(R"(
    func.func @f(%x: i4, %y: i8) {
      %wide = arith.extsi %x : i4 to i8
      %small = math.absi %wide : i8
      %any = math.absi %y : i8
      return
    })");
  RangeProver prover;
  auto results =
      llvm::map_to_vector(findOps(*module, "math.absi"), [&](Operation *op) {
        return prover.getInterval(prover.get(op->getResult(0)));
      });
  EXPECT_EQ(results[0].lower, 0);
  EXPECT_EQ(results[0].upper, 8);
  EXPECT_EQ(results[1].lower, -128);
}

TEST_F(Facts, AWrongOneIsSeen) {
  DialectRegistry registry;
  addValueRangeSource<arith::XOrIOp>(
      registry, [](arith::XOrIOp op, Value, ValueFacts &facts) {
        facts.addUpperBound(facts.get(op.getLhs()));
      });
  context.appendDialectRegistry(registry);
  EXPECT_NE(check("func.func @f(%a: i8, %b: i8) -> i8 {"
                  "  %x = arith.xori %a, %b : i8  return %x : i8 }",
                  /*numInputs=*/24),
            "");
}

} // namespace
} // namespace mlir::ext::test
