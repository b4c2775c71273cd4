//===- ExhaustiveTest.cpp - Rules on all narrow integers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Support/Random.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {
using ext::detail::Random;

constexpr unsigned kBits = 4;

/// No type of a program is this wide.
APInt getPoison() { return APInt::getZero(64); }
bool isPoison(const APInt &number) { return number.getBitWidth() == 64; }

/// One run of a function of integers.
class IntegerRun {
public:
  using Observer = function_ref<void(Value, const APInt &)>;

  /// Returns nothing if the run is undefined.
  static std::optional<SmallVector<APInt>>
  call(func::FuncOp function, ArrayRef<APInt> inputs, Observer observe) {
    IntegerRun run;
    SmallVector<APInt> results = run.runBlock(function.front(), inputs);
    if (run.isUndefined)
      return std::nullopt;
    for (const auto &[value, number] : run.history)
      if (!isPoison(number))
        observe(value, number);
    return results;
  }

private:
  SmallVector<APInt> runBlock(Block &block, ArrayRef<APInt> arguments) {
    bind(block.getArguments(), arguments);
    auto getOperands = [&](Operation &op) {
      return llvm::map_to_vector(op.getOperands(),
                                 [&](Value value) { return values.at(value); });
    };
    for (Operation &op : block.without_terminator())
      bind(op.getResults(), runOp(&op, getOperands(op)));
    return getOperands(block.back());
  }

  void bind(ValueRange names, ArrayRef<APInt> numbers) {
    for (auto [name, number] : llvm::zip_equal(names, numbers)) {
      values[name] = number;
      history.emplace_back(name, number);
    }
  }

  SmallVector<APInt> runOp(Operation *op, ArrayRef<APInt> in) {
    bool isDivision = op->getName().stripDialect().contains("div") ||
                      op->getName().stripDialect().starts_with("rem");
    ArrayRef<APInt> needed = isa<scf::ForOp>(op)        ? in.take_front(3)
                             : isa<arith::SelectOp>(op) ? in.take_front()
                                                        : in;
    if (llvm::any_of(needed, isPoison)) {
      isUndefined |= op->getNumRegions() != 0 ||
                     (isDivision && (isPoison(in[1]) || in[1].isZero()));
      return {getPoison()};
    }
    if (isa<scf::IfOp>(op))
      return runBlock(op->getRegion(in[0].isZero()).front(), {});
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      SmallVector<APInt> carried(in.drop_front(3));
      for (int64_t i = in[0].getSExtValue(); i < in[1].getSExtValue();
           i += in[2].getSExtValue()) {
        carried.insert(carried.begin(), APInt(kBits, i, /*isSigned=*/true));
        carried = runBlock(*loop.getBody(), carried);
      }
      return carried;
    }
    if (auto constant = dyn_cast<arith::ConstantOp>(op))
      return {cast<IntegerAttr>(constant.getValue()).getValue()};
    if (auto compare = dyn_cast<arith::CmpIOp>(op))
      return {APInt(
          1, arith::applyCmpPredicate(compare.getPredicate(), in[0], in[1]))};
    if (isa<arith::SelectOp>(op))
      return {in[0].isZero() ? in[2] : in[1]};
    unsigned width = op->getResult(0).getType().getIntOrFloatBitWidth();
    if (in.size() == 1)
      return {isa<arith::ExtSIOp>(op) ? in[0].sext(width)
                                      : in[0].zextOrTrunc(width)};
    return {compute(op->getName().stripDialect(), in[0], in[1])};
  }

  APInt compute(StringRef name, const APInt &a, const APInt &b) {
    using namespace llvm::APIntOps;
    if (name.starts_with("sh")) {
      if (b.uge(a.getBitWidth()))
        return getPoison();
      return name == "shli"    ? a.shl(b)
             : name == "shrui" ? a.lshr(b)
                               : a.ashr(b);
    }
    if (name.contains("div") || name.starts_with("rem")) {
      isUndefined |= b.isZero() || (name.ends_with("si") &&
                                    a.isMinSignedValue() && b.isAllOnes());
      if (isUndefined)
        return a;
      return llvm::StringSwitch<APInt>(name)
          .Case("divui", a.udiv(b))
          .Case("remui", a.urem(b))
          .Case("ceildivui", RoundingUDiv(a, b, APInt::Rounding::UP))
          .Case("divsi", a.sdiv(b))
          .Case("remsi", a.srem(b));
    }
    return llvm::StringSwitch<APInt>(name)
        .Case("addi", a + b)
        .Case("subi", a - b)
        .Case("muli", a * b)
        .Case("andi", a & b)
        .Case("ori", a | b)
        .Case("xori", a ^ b)
        .Case("minui", umin(a, b))
        .Case("maxui", umax(a, b))
        .Case("minsi", smin(a, b))
        .Case("maxsi", smax(a, b));
  }

  DenseMap<Value, APInt> values;
  SmallVector<std::pair<Value, APInt>> history;
  bool isUndefined = false;
};

/// Writes a function of two `i4` that is rich in masks, shifts and wrapping.
class BitProgram {
public:
  explicit BitProgram(Random &random) : random(random) {}

  std::string write() {
    text = "func.func @f(%x: i4, %y: i4) -> (i4, i4) {\n";
    writeOps(random.between(3, 8), /*mayNest=*/true);
    return text + llvm::formatv("return {0}, {1} : i4, i4 }", names.back(),
                                names[names.size() - 2])
                      .str();
  }

private:
  template <typename... Parts>
  std::string define(const char *format, Parts... parts) {
    std::string name = "%v" + std::to_string(numNames++);
    text += name + " = " + llvm::formatv(format, parts...).str() + "\n";
    return name;
  }
  std::string constant(int64_t low, int64_t high, StringRef type = "i4") {
    return define("arith.constant {0} : {1}", random.between(low, high), type);
  }
  std::string operand() {
    return random.chance(60) ? random.oneOf(ArrayRef(names).take_back(2))
                             : random.oneOf(names);
  }
  std::string other() {
    return random.chance(50) ? constant(-8, 7) : operand();
  }
  std::string compare(const std::string &lhs, const std::string &rhs,
                      StringRef type = "i4") {
    return define("arith.cmpi {0}, {1}, {2} : {3}",
                  random.oneOf({"eq", "ne", "slt", "sge", "ult", "ule", "ugt"}),
                  lhs, rhs, type);
  }
  std::string condition() {
    std::string lhs = operand();
    return compare(lhs, other());
  }
  std::string binary(const std::string &lhs, const std::string &rhs,
                     StringRef type = "i4") {
    return define(
        "arith.{0} {1}, {2} : {3}",
        random.oneOf({"addi", "addi", "subi", "muli", "andi", "andi", "ori",
                      "xori", "minui", "maxui", "minsi", "maxsi", "divui",
                      "remui", "ceildivui", "divsi", "remsi"}),
        lhs, rhs, type);
  }
  std::string widen() {
    std::string source = operand();
    return define("arith.{0} {1} : i4 to i8",
                  random.oneOf({"extui", "extui", "extsi"}), source);
  }

  std::string writeWide() {
    std::string lhs = widen();
    if (random.chance(30))
      lhs = define("arith.shli {0}, {1} : i8", lhs, constant(3, 4, "i8"));
    std::string rhs = random.chance(70) ? widen() : constant(-9, 17, "i8");
    if (random.chance(30))
      return define("arith.extui {0} : i1 to i4", compare(lhs, rhs, "i8"));
    std::string wide = binary(lhs, rhs, "i8");
    if (random.chance(40))
      wide = define("arith.shrui {0}, {1} : i8", wide, constant(3, 4, "i8"));
    return define("arith.trunci {0} : i8 to i4", wide);
  }

  std::string writeRejoined() {
    std::string whole = operand();
    std::string divisor = random.chance(70) ? constant(-8, 7) : operand();
    auto divide = [&](StringRef name) {
      return define("arith.{0}{1} {2}, {3} : i4", name,
                    random.oneOf({"ui", "si"}), whole, divisor);
    };
    std::string high =
        define("arith.muli {0}, {1} : i4", divide("div"), divisor);
    return define("arith.addi {0}, {1} : i4", high, divide("rem"));
  }

  std::string writeRegion() {
    std::string start = other(), end = other(), step = constant(1, 3),
                init = other(), result;
    size_t numOuter = names.size();
    bool isLoop = random.chance(60);
    if (isLoop) {
      result = define("scf.for %i = {0} to {1} step {2} iter_args(%c = {3}) "
                      "-> i4 : i4 {{",
                      start, end, step, init);
      names.insert(names.end(), {"%i", "%c"});
    } else {
      result = define("scf.if {0} -> i4 {{", condition());
    }
    writeOps(random.between(0, 3), /*mayNest=*/false);
    text += "scf.yield " + names.back() + " : i4 }";
    text += isLoop ? "\n" : " else { scf.yield " + init + " : i4 }\n";
    names.resize(numOuter);
    return result;
  }

  std::string writeOp(bool mayNest) {
    std::string lhs = operand();
    switch (random.between(0, mayNest ? 10 : 9)) {
    case 0:
    case 1: {
      std::string amount = random.chance(75) ? constant(0, 3) : operand();
      return define("arith.{0} {1}, {2} : i4",
                    random.oneOf({"shli", "shrui", "shrsi"}), lhs, amount);
    }
    case 2: {
      std::string picks = condition();
      return define("arith.select {0}, {1}, {2} : i4", picks, lhs, other());
    }
    case 3:
      return random.chance(70) ? writeWide() : writeRejoined();
    case 10:
      return writeRegion();
    default:
      return binary(lhs, other());
    }
  }

  void writeOps(int64_t count, bool mayNest) {
    for (; count != 0; --count)
      names.push_back(writeOp(mayNest));
  }

  Random &random;
  std::string text;
  std::vector<std::string> names = {"%x", "%y"};
  unsigned numNames = 0;
};

struct Exhaustive : testing::Test {
  static func::FuncOp getFunction(const Module &module) {
    return cast<func::FuncOp>(module.get().getBody()->front());
  }
  static void forEachInput(function_ref<void(ArrayRef<APInt>)> visit) {
    for (unsigned bits = 0; bits != 1 << 2 * kBits && !HasFailure(); ++bits)
      visit({APInt(kBits, bits >> kBits), APInt(kBits, bits % (1 << kBits))});
  }

  TestContext context;
  /// --gtest_random_seed=N tries other programs.
  Random random{static_cast<uint64_t>(GTEST_FLAG_GET(random_seed))};
};

TEST_F(Exhaustive, RewritesKeepEveryResult) {
  ext::registerAllPasses();
  unsigned numShrunk = 0;
  for (int i = 0; i != 1000 && !HasFailure(); ++i) {
    std::string program = BitProgram(random).write();
    SCOPED_TRACE(program);
    Module before = context.parse(program), after = context.parse(program);
    ASSERT_TRUE(succeeded(context.runPasses(*after, "ext-range-canonicalize")))
        << context.diagnostics;
    numShrunk += print(*after).size() < print(*before).size();
    auto ignore = [](Value, const APInt &) {};
    forEachInput([&](ArrayRef<APInt> inputs) {
      auto wanted = IntegerRun::call(getFunction(before), inputs, ignore);
      auto given = IntegerRun::call(getFunction(after), inputs, ignore);
      auto refines = [](const APInt &old, const APInt &now) {
        return isPoison(old) || (!isPoison(now) && old == now);
      };
      EXPECT_TRUE(!wanted ||
                  (given && llvm::all_of_zip(*wanted, *given, refines)))
          << inputs[0].getSExtValue() << ", " << inputs[1].getSExtValue()
          << "\n"
          << print(*after);
    });
  }
  EXPECT_GT(numShrunk, 300U);
}

TEST_F(Exhaustive, EveryValueHasItsBitsAndLiesInItsInterval) {
  DialectRegistry registry;
  ext::registerAllExtensions(registry);
  context.appendDialectRegistry(registry);
  unsigned numInformed = 0;
  for (int i = 0; i != 500 && !HasFailure(); ++i) {
    std::string program = BitProgram(random).write();
    SCOPED_TRACE(program);
    Module module = context.parse(program);
    RangeProver prover;
    DenseMap<Value, std::pair<llvm::KnownBits, ConstantInterval>> claims;
    auto check = [&](Value value, const APInt &number) {
      auto [it, isNew] = claims.try_emplace(value);
      auto &[bits, interval] = it->second;
      if (isNew) {
        Operation *at = &value.getParentBlock()->back();
        bits = prover.getKnownBits(at, value);
        interval = prover.getInterval(at, prover.get(value));
        numInformed += !bits.isUnknown() && !bits.isConstant();
      }
      EXPECT_TRUE(!bits.Zero.intersects(number) &&
                  bits.One.isSubsetOf(number) &&
                  interval.lower <= number.getSExtValue() &&
                  number.getSExtValue() <= interval.upper.value_or(INT64_MAX))
          << "where "
          << print(value.getDefiningOp()
                       ? value.getDefiningOp()
                       : value.getParentBlock()->getParentOp())
          << " gives " << number.getSExtValue();
    };
    forEachInput([&](ArrayRef<APInt> inputs) {
      IntegerRun::call(getFunction(module), inputs, check);
    });
  }
  EXPECT_GT(numInformed, 500U);
}

} // namespace
} // namespace mlir::ext::test
