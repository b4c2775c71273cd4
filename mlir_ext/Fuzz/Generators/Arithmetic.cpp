//===- Arithmetic.cpp - Random integer ops, with poison -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators/ProgramWriter.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MathExtras.h"

#include <array>

namespace mlir::ext::test {
namespace {

/// The integer types are in order of width.
enum Type : uint8_t { I1, I4, I8, I32, I64, Index, NumTypes };
constexpr const char *kNames[] = {"i1", "i4", "i8", "i32", "i64", "index"};

/// The visible values of each type. The first two are arguments.
using Scope = std::array<Names, NumTypes>;

class ArithmeticWriter : public ProgramWriter {
public:
  using ProgramWriter::ProgramWriter;
  std::string write();

private:
  unsigned getWidth(Type type) const {
    return std::array{
        1U, 4U, 8U, 32U, 64U, options.hasNarrowIndex ? 32U : 64U}[type];
  }
  Type anyType() { return static_cast<Type>(choices.between(I1, Index)); }
  std::string number(int64_t value, Type type) {
    return constant(llvm::SignExtend64(value, getWidth(type)), kNames[type]);
  }
  std::string anyNumber(Type type);
  std::string operand(const Scope &scope, Type type) {
    return choices.chance(45) ? anyNumber(type) : recent(scope[type]);
  }
  std::string condition(const Scope &scope, unsigned depth = 2);
  std::string binary(const Scope &scope, Type type);
  std::string division(const Scope &scope, Type type);
  std::string cast(const std::string &value, Type from, Type to);
  std::string perhapsPoison(const Scope &scope, Type type);
  std::string addChoice(const Scope &scope, Type type, unsigned depth);
  std::string addGuardedSums(const Scope &scope, Type type);
  std::string addLoop(Scope scope, Type type);
  std::string addWhile(const Scope &scope, Type type);
  std::string addSwitch(const Scope &scope, Type type);
  void addDigits(Scope &scope);
  void addBlock(Scope &scope, unsigned depth);

  /// The type of most values.
  Type mainType = Index;
  /// The index values at the top of the function.
  Names symbols;
};

} // namespace

std::string ArithmeticWriter::anyNumber(Type type) {
  if (choices.chance(70))
    return number(choices.between(-4, 9), type);
  unsigned bit = choices.chance(60) ? getWidth(type) - 1
                                    : choices.oneOf({3, 6, 7, 8, 31, 32});
  return number(
      static_cast<int64_t>((uint64_t{1} << bit) + choices.between(-3, 2)),
      type);
}

std::string ArithmeticWriter::condition(const Scope &scope, unsigned depth) {
  if (choices.chance(10))
    return recent(scope[I1]);
  if (depth == 0 || choices.chance(55))
    return op("arith.cmpi $0, $1, $2 : $3",
              {predicate(), recent(scope[mainType]), operand(scope, mainType),
               kNames[mainType]});
  if (choices.chance(35))
    return op("arith.xori $0, $1 : i1",
              {condition(scope, depth - 1), number(choices.chance(85), I1)});
  return op("arith.$0 $1, $2 : i1",
            {pick({"andi", "andi", "ori", "ori", "xori"}),
             condition(scope, depth - 1), condition(scope, depth - 1)});
}

std::string ArithmeticWriter::binary(const Scope &scope, Type type) {
  auto emit = [&](Pieces pieces) {
    return op(fill("arith.$0 $1, $2 : ", pieces) + kNames[type]);
  };
  std::string lhs = recent(scope[type]);
  switch (choices.between(0, 5)) {
  case 0:
    return emit({pick({"addi", "addi", "subi", "muli", "ori", "xori", "andi"}),
                 lhs, operand(scope, type)});
  case 1:
    return emit({pick({"minsi", "maxsi"}), lhs, operand(scope, type)});
  case 2:
    return emit({"andi", lhs,
                 number(choices.oneOf({1, 3, 7, 63, 6, -2, -4, -8}), type)});
  case 3:
    return emit({pick({"minui", "maxui"}), lhs, operand(scope, type)});
  case 4:
    return emit(
        {pick({"shli", "shrsi", "shrui"}), lhs,
         number(choices.chance(85) ? choices.between(0, 3) : getWidth(type) - 1,
                type)});
  default:
    std::string pair = fresh();
    std::string name = pick({"addui", "mulsi", "mului"});
    line("$0:2 = arith.$1_extended $2, $3 : $4$5",
         {pair, name, lhs, operand(scope, type), kNames[type],
          name == "addui" ? ", i1" : ""});
    return pair + (name == "addui" ? "#0" : pick({"#0", "#1"}));
  }
}

std::string ArithmeticWriter::division(const Scope &scope, Type type) {
  std::string name = choices.chance(55)
                         ? pick({"divsi", "remsi", "ceildivsi", "floordivsi"})
                         : pick({"divui", "remui", "ceildivui"});
  std::string divisor =
      choices.chance(70) ? number(choices.oneOf({1, 2, 3, 4, 7, -2, -3}), type)
      : choices.chance(80) ? clamp(recent(scope[type]), 1, 6, kNames[type])
                           : recent(scope[type]);
  return op("arith.$0 $1, $2 : $3",
            {name, recent(scope[type]), divisor, kNames[type]});
}

std::string ArithmeticWriter::cast(const std::string &value, Type from,
                                   Type to) {
  if (from == to)
    return value;
  std::string name = "trunci";
  if (from == Index || to == Index)
    name = pick({"index_cast", "index_castui"});
  else if (from < to)
    name = pick({"extsi", "extui"});
  return op("arith.$0 $1 : $2 to $3", {name, value, kNames[from], kNames[to]});
}

std::string ArithmeticWriter::perhapsPoison(const Scope &scope, Type type) {
  int64_t kind = choices.between(0, 9);
  if (kind == 0)
    return op("ub.poison : $0", {kNames[type]});
  if (kind == 1)
    return op("arith.$0 $1, $2 : $3",
              {pick({"shli", "shrsi", "shrui"}), operand(scope, type),
               recent(scope[type]), kNames[type]});
  if (kind < 5 && type == Index)
    return op("affine.apply affine_map<()[a, b] -> (a $0 b)>()[$1, $2]",
              {pick({"floordiv", "ceildiv", "mod"}), recent(symbols),
               recent(symbols)});
  std::string lhs = recent(scope[type]);
  std::string name = pick({"addi", "addi", "subi", "muli", "shli"});
  return op("arith.$0 $1, $2 overflow<$3> : $4",
            {name, lhs,
             name == "shli" ? number(choices.between(1, 3), type)
                            : operand(scope, type),
             pick({"nsw", "nsw", "nuw", "nsw, nuw"}), kNames[type]});
}

/// Picks one of two values, of which the other may be poison.
std::string ArithmeticWriter::addChoice(const Scope &scope, Type type,
                                        unsigned depth) {
  auto arm = [&](int percent) {
    return choices.chance(percent) ? perhapsPoison(scope, type)
                                   : operand(scope, type);
  };
  Names parts = {condition(scope), arm(70), arm(35)};
  if (depth == 2 || choices.chance(50))
    return op("arith.select $0, $1, $2 : $3",
              {parts[0], parts[1], parts[2], kNames[type]});
  std::string result = op("scf.if $0 -> $1 {", {parts[0], kNames[type]});
  for (unsigned side : {1, 2}) {
    Scope inner = scope;
    for (const std::string &value :
         llvm::ArrayRef(scope[mainType]).take_back(2))
      probe(value, operand(scope, mainType), kNames[mainType]);
    addBlock(inner, depth + 1);
    line("scf.yield $0 : $1 }$2",
         {choices.chance(60) ? parts[side] : recent(inner[type]), kNames[type],
          side == 1 ? " else {" : ""});
  }
  return result;
}

/// Flagged sums that are dropped where they would overflow, so that their flags
/// say nothing of the operand.
std::string ArithmeticWriter::addGuardedSums(const Scope &scope, Type type) {
  const char *name = kNames[type];
  std::string base = scope[type][choices.between(0, 1)];
  auto sum = [&] {
    return op("arith.addi $0, $1 overflow<nsw> : $2",
              {base, number(choices.between(3, 7), type), name});
  };
  std::string picked = op("arith.select $0, $1, $2 : $3",
                          {recent(scope[I1]), sum(), sum(), name});
  std::string isSafe = op("arith.cmpi slt, $0, $1 : $2",
                          {base, number(choices.between(0, 1), type), name});
  auto largest = static_cast<int64_t>(llvm::maxUIntN(getWidth(type) - 1));
  std::string result = op("arith.select $0, $1, $2 : $3",
                          {isSafe, picked, number(largest - 2, type), name});
  probe(base, result, name);
  return result;
}

std::string ArithmeticWriter::addLoop(Scope scope, Type type) {
  bool isUnsigned = choices.chance(35) && LLVM_VERSION_MAJOR >= 22;
  // A wide loop has to be short, but may lie anywhere.
  std::string lower = operand(scope, type);
  std::string upper =
      type <= I8 && choices.chance(60)
          ? operand(scope, type)
          : op("arith.addi $0, $1 : $2",
               {lower, clamp(operand(scope, type), 0, 7, kNames[type]),
                kNames[type]});
  std::string step =
      number(choices.oneOf({1, 2, 3, 7, type == I8 ? 100 : 4}), type);
  Names names = {fresh(), fresh()};
  std::string result =
      op("scf.for $0 $1 = $2 to $3 step $4 iter_args($5 = $6) -> $7 : $7 {",
         {isUnsigned ? "unsigned" : "", names[0], lower, upper, step, names[1],
          recent(scope[type]), kNames[type]});
  scope[type].insert(scope[type].end(), {names[1], names[0]});
  probe(names[0], choices.oneOf({lower, upper}), kNames[type]);
  addBlock(scope, 2);
  line("scf.yield $0 : $1 }", {recent(scope[type]), kNames[type]});
  return result;
}

/// Counts up to a limit.
std::string ArithmeticWriter::addWhile(const Scope &scope, Type type) {
  const char *name = kNames[type];
  Names names = {fresh(), fresh(), clamp(recent(scope[type]), -2, 5, name)};
  std::string result =
      op("scf.while ($0 = $1) : ($2) -> $2 {",
         {names[0], number(choices.between(-1, 2), type), name});
  line("scf.condition($0) $1 : $2 } do {\n^bb0($3: $2):",
       {op("arith.cmpi slt, $0, $1 : $2", {names[0], names[2], name}), names[0],
        name, names[1]});
  probe(names[1], names[2], name);
  line("scf.yield $0 : $1 }",
       {op("arith.addi $0, $1 : $2",
           {names[1], number(choices.between(1, 2), type), name}),
        name});
  return result;
}

std::string ArithmeticWriter::addSwitch(const Scope &scope, Type type) {
  std::string result = op("scf.execute_region -> $0 {", {kNames[type]});
  std::string argument = fresh();
  // Upstream cannot parse `%pair#0` here, so these operands are simple, and a
  // call keeps the other block from being bypassed.
  line("cf.switch $0 : i8, [default: ^join($1 : $2), 1: ^other, 2: ^join($3 : "
       "$2)]\n^other:",
       {recent(scope[I8]), anyNumber(type), kNames[type], scope[type].front()});
  see(recent(scope[I8]), "i8");
  line("cf.br ^join($0 : $1)\n^join($2: $1):\nscf.yield $2 : $1 }",
       {binary(scope, type), kNames[type], argument});
  return result;
}

void ArithmeticWriter::addDigits(Scope &scope) {
  Names &values = scope[Index];
  int64_t outer = choices.between(1, 4);
  int64_t inner = choices.between(1, 5);
  std::string basis = choices.chance(25) ? clamp(recent(values), inner, 6)
                                         : std::to_string(inner);
  bool isInside = choices.chance(50);
  if (choices.chance(60))
    basis = fill("$0, $1", {outer, basis});
  auto digit = [&](int64_t size) {
    return isInside ? clamp(recent(values), 0, size - 1) : recent(values);
  };
  if (choices.chance(50)) {
    values.push_back(op("affine.linearize_index $0 [$1, $2] by ($3) : index",
                        {isInside && choices.chance(60) ? "disjoint" : "",
                         digit(outer), digit(inner), basis}));
    return;
  }
  std::string pair = fresh();
  line("$0:2 = affine.delinearize_index $1 into ($2) : index, index",
       {pair, digit(outer * inner), basis});
  values.insert(values.end(), {pair + "#0", pair + "#1"});
}

void ArithmeticWriter::addBlock(Scope &scope, unsigned depth) {
  for (int64_t count = depth == 0 ? choices.between(3, 12)
                                  : choices.between(0, 3);
       count != 0; --count) {
    Type type = choices.chance(85)
                    ? mainType
                    : static_cast<Type>(choices.between(I4, Index));
    Names &values = scope[type];
    int64_t kind = choices.between(0, depth == 2 ? 17 : 20);
    if (kind < 6) {
      values.push_back(binary(scope, type));
    } else if (kind < 9) {
      values.push_back(division(scope, type));
    } else if (kind < 10) {
      values.push_back(clamp(recent(values), choices.oneOf({-8, -1, 0, 0}), 7,
                             kNames[type]));
    } else if (kind < 12) {
      Type other = anyType();
      scope[other].push_back(cast(recent(values), type, other));
      Type last = choices.chance(60) ? type : anyType();
      scope[last].push_back(cast(scope[other].back(), other, last));
      see(scope[last].back(), kNames[last]);
      // Whether this wraps depends on both widths.
      std::string converted = scope[other].back();
      probe(
          op("arith.addi $0, $1 : $2",
             {converted, number(choices.between(-7, 7), other), kNames[other]}),
          converted, kNames[other]);
    } else if (kind < 13) {
      values.push_back(addGuardedSums(scope, type));
    } else if (kind < 15) {
      values.push_back(addChoice(scope, type, depth));
    } else if (kind < 16) {
      values.push_back(perhapsPoison(scope, type));
    } else if (kind < 17) {
      scope[I1].push_back(condition(scope));
      see(scope[I1].back(), "i1");
    } else if (kind < 18) {
      addDigits(scope);
      probe(scope[Index].back(), index(-1, 6));
    } else if (kind < 20) {
      values.push_back(addLoop(scope, type));
    } else {
      values.push_back(choices.chance(40) ? addWhile(scope, type)
                                          : addSwitch(scope, type));
    }
    if (choices.chance(60))
      probe(values.back(), operand(scope, type), kNames[type]);
    if (choices.chance(30))
      see(values.back(), kNames[type]);
    if (depth == 0)
      symbols = scope[Index];
  }
}

std::string ArithmeticWriter::write() {
  mainType = choices.oneOf({Index, Index, Index, I4, I8, I8, I32, I64});
  Scope scope;
  std::string arguments;
  for (auto [values, name] : llvm::zip(scope, kNames))
    for (const std::string &value : values = {fresh(), fresh()})
      arguments +=
          fill("$0$1: $2", {arguments.empty() ? "" : ", ", value, name});
  symbols = scope[Index];
  line("func.func @f($0) -> $1 {", {arguments, kNames[mainType]});
  addBlock(scope, 0);
  line("return $0 : $1 }", {scope[mainType].back(), kNames[mainType]});
  return finish();
}

std::string generateArithmetic(Choices &choices,
                               const ProgramOptions &options) {
  return ArithmeticWriter(choices, options).write();
}

} // namespace mlir::ext::test
