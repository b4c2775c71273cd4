//===- Assumptions.cpp - Programs that state facts ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators/ProgramWriter.h"

namespace mlir::ext::test {
namespace {

class AssumptionWriter : public ProgramWriter {
public:
  using ProgramWriter::ProgramWriter;

  std::string write();

private:
  std::string small() { return index(-4, 18); }
  std::string other(const Names &names) {
    return choices.chance(50) ? small() : recent(names);
  }
  std::string compare(const std::string &lhs, const std::string &rhs);
  std::string condition(const Names &names, bool mayCombine = true);
  std::string compute(const Names &names);
  std::string add(const std::string &value, int64_t amount);
  void addProbes(const Names &names);
  void addChoice(Names &names, unsigned depth);
  void addCounter(Names &names, unsigned depth);
  void addWhile(Names &names, unsigned depth);
  void addGuardedLoop(const Names &names);
  void addShapes(Names &names);
  void addStatements(Names &names, unsigned depth);
  void addBranches(Names names);
};

} // namespace

std::string AssumptionWriter::compare(const std::string &lhs,
                                      const std::string &rhs) {
  return op(pick({"arith.cmpi $0, $1, $2 : index",
                  "arith.cmpi $0, $1, $2 : index", "index.cmp $0($1, $2)"}),
            {predicate(), lhs, rhs});
}

std::string AssumptionWriter::condition(const Names &names, bool mayCombine) {
  if (mayCombine && choices.chance(25))
    return op("arith.$0 $1, $2 : i1",
              {pick({"andi", "ori", "ori", "xori"}), condition(names, false),
               condition(names, false)});
  if (choices.chance(75))
    return compare(recent(names), other(names));
  std::string rest =
      op(pick({"arith.remsi $0, $1 : index", "arith.remui $0, $1 : index",
               "index.rems $0, $1"}),
         {recent(names), constant(choices.oneOf({2, 2, 3, 4}))});
  return op("arith.cmpi eq, $0, $1 : index",
            {rest, index(0, choices.chance(20))});
}

std::string AssumptionWriter::add(const std::string &value, int64_t amount) {
  if (choices.chance(20))
    return op("affine.apply affine_map<(x) -> (x + $0)>($1)", {amount, value});
  return op(
      pick({"arith.addi $0, $1 : index",
            "arith.addi $1, $0 overflow<nsw> : index", "index.add $0, $1"}),
      {value, constant(amount)});
}

std::string AssumptionWriter::compute(const Names &names) {
  std::string value = recent(names);
  switch (choices.between(0, 7)) {
  case 0:
    return add(value, choices.between(-5, 5));
  case 1:
    return op("index.$0 $1, $2", {pick({"sub", "mul", "mins", "maxs", "minu",
                                        "maxu", "and", "or", "xor"}),
                                  value, other(names)});
  case 2:
  case 3: {
    int64_t divisor = choices.oneOf({2, 3, 4, 4, -2, -3});
    if (choices.chance(50))
      value = op("arith.addi $0, $1 : index",
                 {op("arith.muli $0, $1 : index", {value, constant(divisor)}),
                  other(names)});
    std::string by = choices.chance(85) ? constant(divisor) : recent(names);
    if (choices.chance(30))
      return op("index.$0 $1, $2", {pick({"divs", "divu", "rems", "remu",
                                          "floordivs", "ceildivs", "ceildivu"}),
                                    value, by});
    return op("arith.$0 $1, $2 : index",
              {pick({"divsi", "divui", "remsi", "remui", "floordivsi",
                     "ceildivsi", "ceildivui"}),
               value, by});
  }
  case 4:
    return op("arith.select $0, $1, $2 : index",
              {condition(names), value, other(names)});
  case 5: {
    std::string kind = pick({"minsi", "maxsi", "minui"});
    return op("arith.$0 $1, $2 : index",
              {kind, op("arith.$0 $1, $2 : index", {kind, value, other(names)}),
               other(names)});
  }
  case 6: {
    std::string narrow =
        op("index.cast$0 $1 : index to i8", {pick({"s", "u"}), value});
    return op("index.cast$0 $1 : i8 to index",
              {pick({"s", "u"}), op("math.absi $0 : i8", {narrow})});
  }
  default:
    std::string digits = fresh();
    line("$0:2 = affine.delinearize_index $1 into (4) : index, index",
         {digits, op("affine.apply affine_map<(i, j) -> (i * 4 + j)>($0, $1)",
                     {value, clamp(recent(names), 0, choices.between(3, 4))})});
    see(digits + "#0");
    return digits + "#1";
  }
}

void AssumptionWriter::addProbes(const Names &names) {
  see(names.back());
  for (int64_t count = choices.between(1, 2); count != 0; --count)
    probe(recent(names), other(names));
}

void AssumptionWriter::addChoice(Names &names, unsigned depth) {
  auto addBranch = [&] {
    Names inner = names;
    addStatements(inner, depth + 1);
    line("scf.yield $0 : index }", {recent(inner)});
  };
  bool isSwitch = choices.chance(40);
  std::string result = isSwitch
                           ? op("scf.index_switch $0 -> index case $1 {",
                                {recent(names), choices.between(0, 3)})
                           : op("scf.if $0 -> index {", {condition(names)});
  addBranch();
  line(isSwitch ? "default {" : "else {");
  addBranch();
  names.push_back(result);
}

void AssumptionWriter::addCounter(Names &names, unsigned depth) {
  Names inner = names;
  std::string variable = inner.emplace_back(fresh());
  std::string counter = inner.emplace_back(fresh());
  bool isAffine = choices.chance(30);
  int64_t step = choices.between(1, 4);
  std::string result =
      isAffine
          ? op("affine.for $0 = $1 to 9 step $2 iter_args($3 = $4) -> index {",
               {variable, choices.between(-2, 9), step, counter, other(names)})
          : op("scf.for $0 = $1 to $2 step $3 iter_args($4 = $5) -> index {",
               {variable, index(-2, 3), clamp(recent(names), -3, 12),
                constant(step), counter, other(names)});
  addStatements(inner, depth + 1);
  std::string next = choices.chance(80) ? add(counter, choices.between(-3, 8))
                                        : op("arith.subi $0, $1 : index",
                                             {counter, recent(inner)});
  line("$0.yield $1 : index }", {isAffine ? "affine" : "scf", next});
  names.push_back(result);
}

/// Its counter is narrow, so that it can wrap within a run.
void AssumptionWriter::addWhile(Names &names, unsigned depth) {
  auto narrow = [&](const std::string &value) {
    return op("arith.index_cast $0 : index to i8", {value});
  };
  auto widen = [&](const std::string &value) {
    return op("arith.index_cast $0 : i8 to index", {value});
  };
  auto advance = [&](const std::string &value) {
    return op("arith.addi $0, $1 $2 : i8",
              {value, constant(choices.oneOf({1, 1, -1, 3, -5, 48}), "i8"),
               pick({"", "", "overflow<nsw>"})});
  };
  std::string limit =
      choices.chance(50)
          ? constant(choices.oneOf({-127, -100, 0, 20, 100, 126}), "i8")
          : narrow(recent(names));
  std::string counter = fresh();
  std::string rounds = fresh();
  std::string result = fresh();
  line("$0:2 = scf.while ($1 = $2, $3 = $4) : (i8, index) -> (i8, index) {",
       {result, counter, narrow(other(names)), rounds, constant(0)});
  bool addsFirst = choices.chance(30);
  std::string passed = addsFirst ? advance(counter) : counter;
  std::string goesOn =
      op("arith.cmpi $0, $1, $2 : i8", {predicate(), passed, limit});
  line("scf.condition($0) $1, $2 : i8, index } do {",
       {op("arith.andi $0, $1 : i1",
           {goesOn,
            op("arith.cmpi slt, $0, $1 : index", {rounds, constant(7)})}),
        passed, rounds});
  counter = fresh();
  rounds = fresh();
  line("^bb0($0: i8, $1: index):", {counter, rounds});
  Names inner = names;
  inner.insert(inner.end(), {widen(limit), rounds, widen(counter)});
  addStatements(inner, depth + 1);
  line("scf.yield $0, $1 : i8, index }",
       {addsFirst ? counter : advance(counter), add(rounds, 1)});
  names.insert(names.end(), {widen(limit), widen(result + "#0")});
}

void AssumptionWriter::addGuardedLoop(const Names &names) {
  std::string variable = fresh();
  if (choices.chance(40)) {
    line("affine.if affine_set<()[n] : (n >= $0)>()[%n] { affine.for $1 = $2 "
         "to min affine_map<()[n] -> (n, 5)>()[%n] {",
         {choices.between(0, 3), variable, choices.between(0, 2)});
  } else {
    std::string lower = clamp(recent(names), -4, 4);
    std::string upper = clamp(recent(names), -4, 6);
    std::string step = index(1, 2);
    line("scf.if $0 { scf.for $1 = $2 to $3 step $4 {",
         {compare(lower, choices.chance(70) ? upper : small()), variable, lower,
          upper, step});
  }
  see(variable);
  line("} }");
}

void AssumptionWriter::addShapes(Names &names) {
  std::string size = clamp(recent(names), 0, 4);
  if (choices.chance(50)) {
    std::string amount =
        op("arith.maxsi $0, $1 : index",
           {op("arith.subi $0, $1 : index", {size, index(2, 5)}), constant(0)});
    std::string padded =
        op("tensor.pad %t low[$0] high[$1] { ^bb0($2: index): tensor.yield $3 "
           ": index } : tensor<?xindex> to tensor<?xindex>",
           {choices.chance(70) ? "0" : amount, amount, fresh(), recent(names)});
    return see(padded, "tensor<?xindex>");
  }
  std::string buffer = op("memref.alloca() : memref<32xi8>");
  const char *type = "memref<?xi8, strided<[?], offset: ?>>";
  std::string view =
      op(pick({"memref.subview $0[$1] [$2] [$3] : memref<32xi8> to $4",
               "memref.reinterpret_cast $0 to offset: [$1], sizes: [$2], "
               "strides: [$3] : memref<32xi8> to $4"}),
         {buffer, clamp(recent(names), 0, 8), size, clamp(recent(names), 2, 3),
          type});
  std::string parts = fresh();
  line("$0:4 = memref.extract_strided_metadata $1 : $2 -> memref<i8>, index, "
       "index, index",
       {parts, view, type});
  names.insert(names.end(), {parts + "#1", parts + "#3", parts + "#2"});
}

void AssumptionWriter::addStatements(Names &names, unsigned depth) {
  for (int64_t count = choices.between(1, depth == 0 ? 4 : 2); count != 0;
       --count) {
    switch (choices.between(0, depth < 2 ? 11 : 7)) {
    case 0:
    case 1:
      line("cf.assert $0, \"check $1\"",
           {condition(names), choices.between(0, 99)});
      break;
    case 2:
      line("llvm.intr.assume $0 : i1", {condition(names)});
      break;
    case 3:
      choices.chance(50) ? addShapes(names) : addGuardedLoop(names);
      break;
    case 4:
      // Poison that is not picked says nothing of its operands.
      names.push_back(
          op("arith.select $0, $1, $2 : index",
             {condition(names), op("ub.poison : index"), recent(names)}));
      break;
    case 8:
    case 9:
      addChoice(names, depth);
      break;
    case 10:
      addCounter(names, depth);
      break;
    case 11:
      addWhile(names, depth);
      break;
    default:
      names.push_back(compute(names));
    }
    addProbes(names);
  }
}

/// An early exit, or a diamond, and perhaps a loop of blocks after it.
void AssumptionWriter::addBranches(Names names) {
  auto addBlock = [&](const char *label, const std::string &terminator) {
    line("^$0:", {label});
    Names inner = names;
    addProbes(inner);
    addStatements(inner, 1);
    line(terminator);
  };
  std::string second = pick({"^right", "^right", "^join"});
  if (choices.chance(55)) {
    line("cf.cond_br $0, ^left, $1", {condition(names), second});
  } else {
    std::string flag =
        op("arith.index_cast $0 : index to i32", {clamp(recent(names), 0, 3)});
    names.push_back(op("arith.index_cast $0 : i32 to index", {flag}));
    line("cf.switch $0 : i32, [default: ^left, 1: $2, 3: $1]",
         {flag, second, pick({"^left", "^right", "^join", "^join"})});
  }
  addBlock("left", pick({"return", "cf.br ^join", "cf.br ^right"}));
  addBlock("right", "cf.br ^join");
  addBlock("join", "cf.br ^again(%zero : index)");
  line("^again(%round: index):");
  addProbes(names);
  std::string next = op("arith.addi %round, $0 : index", {constant(1)});
  line("cf.cond_br $0, ^again($1 : index), ^end\n^end:",
       {op("arith.cmpi slt, $0, $1 : index", {next, constant(2)}), next});
  names.push_back("%round");
  addProbes(names);
}

std::string AssumptionWriter::write() {
  line(
      "func.func private @callee(%m: index, %n: index, %t: tensor<?xindex>) {");
  Names names = {op("tensor.dim %t, $0 : tensor<?xindex>", {constant(0)}), "%m",
                 "%n"};
  addProbes(names);
  addStatements(names, 1);
  line("return }");

  int64_t least = choices.between(-9, 9);
  line("func.func @f(%m: index, %n: index, %t: tensor<?xindex>, %x: i8 "
       "{llvm.range = #llvm.constant_range<i8, $0, $1>}) {",
       {least, choices.oneOf<int64_t>(
                   {least + 1, least + 8, least + 100, -128, least - 20})});
  line("%zero = arith.constant 0 : index");
  names = {op("arith.index_cast %x : i8 to index"), "%m", "%n"};
  probe(names.front(), small());
  addStatements(names, 0);
  for (int64_t count = choices.between(0, 2); count != 0; --count) {
    std::string tensor = "%t";
    if (choices.chance(50))
      tensor = op("tensor.splat %m[$0] : tensor<?xindex>", {index(0, 4)});
    line(
        "func.call @callee($0, $1, $2) : (index, index, tensor<?xindex>) -> ()",
        {other(names),
         op("arith.muli $0, $1 : index",
            {clamp(recent(names), -2, 3), constant(choices.oneOf({2, 4, 6}))}),
         tensor});
  }
  if (choices.chance(50))
    addBranches(names);
  line("return }");
  return finish();
}

std::string generateAssumptions(Choices &choices,
                                const ProgramOptions &options) {
  return AssumptionWriter(choices, options).write();
}

} // namespace mlir::ext::test
