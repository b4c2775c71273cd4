//===- Ranges.cpp - Integers of which something is known ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "llvm/Config/llvm-config.h"

namespace mlir::ext::fuzz {

static void writeClamp(Writer &w) {
  w.clamp(w.integer(), w.random.oneOf({-8, -1, 0, 0}), w.random.oneOf({3, 7}));
}

static void writeBits(Writer &w) {
  bool isMask = w.random.chance(50);
  int64_t bits = isMask ? w.random.oneOf({1, 3, 7, 63, 6, -2, -4, -8})
                        : w.random.between(0, 3);
  w.define(Ty::scalar(w.element), "arith.$0 $1, $2 : $3",
           {isMask ? "andi" : w.pick({"shli", "shrsi", "shrui"}), w.integer(),
            w.number(bits, w.element), w.element});
}

/// The divisor has a known sign, and may divide a part of the dividend.
static void writeDivision(Writer &w) {
  Val x = w.integer();
  std::string divisor =
      w.random.chance(70)
          ? w.number(w.random.oneOf({1, 2, 3, 4, 4, 7, -2, -3}), w.element)
          : w.clamp(w.integer(), 1, 6).name;
  if (w.random.chance(35))
    x = w.define(
        x.type, "arith.addi $0, $1 : $2",
        {w.op("arith.muli $0, $1 : $2",
              {w.clamp(x, w.random.oneOf({-1, 0}), 1 + w.random.chance(50)),
               divisor, x.type}),
         w.other(x), x.type});
  if (w.element == "index" && w.random.chance(25))
    w.define(x.type, "index.$0 $1, $2",
             {w.pick({"divs", "divu", "rems", "remu", "floordivs", "ceildivs",
                      "ceildivu"}),
              x, divisor});
  else
    w.define(x.type, "arith.$0 $1, $2 : $3",
             {w.pick({"divsi", "divui", "remsi", "remui", "floordivsi",
                      "ceildivsi", "ceildivui"}),
              x, divisor, x.type});
}

/// Two fields in one word, which may overlap, and a part of that word.
static void writeFields(Writer &w) {
  int64_t bits = w.random.between(1, 2);
  int64_t mask = (1 << bits) - 1;
  auto apply = [&](StringRef name, const std::string &lhs,
                   const std::string &rhs) {
    return w.op("arith.$0 $1, $2 : $3", {name, lhs, rhs, w.element});
  };
  std::string shift = w.number(bits, w.element);
  std::string high =
      w.random.chance(60) ? w.clamp(w.integer(), 0, 1).name : w.integer().name;
  if (w.random.chance(80))
    high = apply("shli", high, shift);
  Val low = w.clamp(w.integer(), 0, mask + w.random.chance(25));
  Val word = w.define(low.type, "arith.$0 $1, $2 : $3",
                      {w.pick({"ori", "xori", "addi"}), high, low, w.element});
  std::string part =
      w.random.chance(50)
          ? apply(w.pick({"shrui", "shrsi"}), word.name, shift)
          : apply(w.pick({"andi", "andi", "ori", "xori"}), word.name,
                  w.number(w.random.oneOf({mask, ~mask, mask * 2}), w.element));
  w.probe(w.add({part, word.type}));
}

/// A quotient and a remainder, which may belong together.
static void writeRejoined(Writer &w) {
  Val x = w.integer();
  std::string divisor = w.number(w.random.between(2, 5), w.element);
  std::string quotient =
      w.op("arith.$0 $1, $2 : $3",
           {w.pick({"divui", "divsi", "floordivsi"}), x, divisor, x.type});
  w.probe(w.define(x.type, "arith.addi $0, $1 : $2",
                   {w.op("arith.muli $0, $1 : $2", {quotient, divisor, x.type}),
                    w.op("arith.$0 $1, $2 : $3",
                         {w.pick({"remui", "remsi"}), x, divisor, x.type}),
                    x.type}));
}

static void writeWidenedOrder(Writer &w) {
  std::string usual = w.pick({"extui", "extsi"});
  auto widen = [&] {
    return w.op("arith.$0 $1 : i4 to i8",
                {w.random.chance(85) ? usual : "extui", w.integer("i4")});
  };
  std::string lhs = widen();
  w.TextWriter::probe(
      lhs,
      w.random.chance(50) ? widen() : w.number(w.random.between(-9, 16), "i8"),
      "i8");
}

/// A loop that counts, keeps its last value, or goes round a ring buffer.
static void writeCarried(Writer &w) {
  Ty type = Ty::scalar(w.element);
  auto apply = [&](StringRef name, const std::string &lhs,
                   const std::string &rhs) {
    return w.op("arith.$0 $1, $2 : $3", {name, lhs, rhs, type});
  };
  std::string one = w.number(1, w.element);
  std::string limit = w.random.chance(70)
                          ? w.number(w.random.between(1, 4), w.element)
                          : w.clamp(w.integer(), 1, 4).name;
  std::string init = w.random.chance(70)
                         ? w.number(w.random.between(-1, 3), w.element)
                         : w.integer().name;
  Ty counter = Ty::scalar(w.pick({"i4", "i8"}));
  Val result = w.name(type), variable = w.name(counter), carried = w.name(type);
  w.line(
      "$0 = scf.for $1 $2 = $3 to $4 step $5 iter_args($6 = $7) -> $8 : $9 {",
      {result, w.maybe(LLVM_VERSION_MAJOR >= 22 ? 25 : 0, "unsigned"), variable,
       w.integer(counter.element), w.integer(counter.element),
       w.number(w.random.between(1, 3), counter.element), carried, init, type,
       counter});
  std::string next;
  int64_t form = w.random.between(0, 3);
  if (form == 0) {
    next = apply(w.pick({"addi", "subi"}), carried.name, limit);
  } else if (form == 1) {
    next = w.element == counter.element ? variable.name : limit;
  } else {
    w.TextWriter::probe(carried.name, limit, w.element);
    next = apply(w.pick({"addi", "addi", "addi", "subi"}), carried.name, one);
    next = form == 2
               ? apply(w.pick({"remui", "remsi", "andi", "minsi"}), next, limit)
               : w.op("arith.select $0, $1, $2 : $3",
                      {w.op("arith.cmpi $0, $1, $2 : $3",
                            {w.pick({"slt", "sle", "ult", "ne"}), next, limit,
                             type}),
                       next, w.number(0, w.element), type});
  }
  w.line("scf.yield $0 : $1 }", {next, type});
  w.probe(w.add(result));
}

/// A parallel axis that is taken apart, by divisors of its length or not.
static void writePackedAxis(Writer &w) {
  std::string variable = w.fresh();
  int64_t length = w.random.oneOf({6, 8, 12});
  bool isAffine = w.random.chance(35);
  if (isAffine)
    w.line("affine.parallel ($0) = (0) to ($1) {", {variable, length});
  else if (w.random.chance(50))
    w.line("scf.forall ($0) in ($1) {", {variable, length});
  else
    w.line("scf.parallel ($0) = ($1) to ($2) step ($3) {",
           {variable, w.number(w.random.chance(10)), w.number(length),
            w.number(1)});
  for (int count = 0; count != 2; ++count) {
    int64_t divisor = w.random.oneOf({2, 2, 3, 4});
    w.see(isAffine ? w.op("affine.apply affine_map<(p) -> (p $0 $1)>($2)",
                          {w.pick({"floordiv", "mod"}), divisor, variable})
                   : w.op("arith.$0 $1, $2 : index",
                          {w.pick({"divui", "remsi", "shrui", "andi"}),
                           variable, w.number(divisor)}));
  }
  w.line("}");
}

/// Whether the sum wraps depends on both widths.
static void writeSumOfCast(Writer &w) {
  Val x = w.integer("index");
  Ty type = Ty::scalar(w.pick({"i4", "i8", "i32", "i64"}));
  Val cast = w.define(type, "arith.$0 $1 : index to $2",
                      {w.pick({"index_cast", "index_castui"}), x, type});
  if (w.random.chance(30))
    cast = w.define(type, "math.absi $0 : $1", {cast, type});
  w.probe(
      w.define(type, "arith.addi $0, $1 : $2",
               {cast, w.number(w.random.between(-7, 7), type.element), type}));
  w.define(kIndex, "arith.$0 $1 : $2 to index",
           {w.pick({"index_cast", "index_castui"}), cast, type});
}

/// Picks one of two values, of which the other may be poison.
static void writeChoice(Writer &w) {
  auto arm = [&](int percent) {
    Val x = w.integer();
    if (!w.random.chance(percent))
      return w.other(x);
    if (w.random.chance(10))
      return w.op("ub.poison : $0", {x.type});
    if (w.element == "index" && w.random.chance(30))
      return w.op(
          "affine.apply affine_map<()[a, b] -> (a $0 b)>()[$1, $2]",
          {w.pick({"floordiv", "ceildiv", "mod"}), x, w.getArgument(kIndex)});
    return w.op("arith.$0 $1, $2 overflow<$3> : $4",
                {w.pick({"addi", "addi", "subi", "muli", "shli"}), x,
                 w.other(x), w.pick({"nsw", "nsw", "nuw", "nsw, nuw"}),
                 x.type});
  };
  w.define(
      Ty::scalar(w.element),
      w.random.chance(60)
          ? "arith.select $0, $1, $2 : $3"
          : "scf.if $0 -> $3 { scf.yield $1 : $3 } else { scf.yield $2 : $3 }",
      {w.condition(), arm(70), arm(35), w.element});
}

/// Flagged sums that are dropped where they would overflow, so that their flags
/// say nothing of the operand.
static void writeGuardedSums(Writer &w) {
  Val base = w.integer();
  auto sum = [&] {
    return w.op("arith.addi $0, $1 overflow<nsw> : $2",
                {base, w.number(w.random.between(3, 7), w.element), w.element});
  };
  std::string picked = w.op("arith.select $0, $1, $2 : $3",
                            {w.get(kBool), sum(), sum(), w.element});
  std::string isSafe =
      w.op("arith.cmpi slt, $0, $1 : $2",
           {base, w.number(w.random.between(0, 1), w.element), w.element});
  Val result =
      w.define(base.type, "arith.select $0, $1, $2 : $3",
               {isSafe, picked,
                w.number(llvm::maxIntN(w.getWidth(w.element)) - 2, w.element),
                w.element});
  w.TextWriter::probe(base.name, result.name, w.element);
}

/// A loop on a wide type has to be short, but may lie anywhere.
static void writeShortSpan(Writer &w) {
  if (w.isDeep())
    return;
  Val x = w.integer();
  std::string lower = w.other(x);
  std::string upper =
      w.getWidth(w.element) <= 8 && w.random.chance(60)
          ? w.other(x)
          : w.op("arith.addi $0, $1 : $2", {lower, w.clamp(x, 0, 7), x.type});
  Val result = w.name(x.type), variable = w.name(x.type),
      carried = w.name(x.type);
  w.line(
      "$0 = scf.for $1 $2 = $3 to $4 step $5 iter_args($6 = $7) -> $8 : $8 {",
      {result, w.maybe(LLVM_VERSION_MAJOR >= 22 ? 35 : 0, "unsigned"), variable,
       lower, upper, w.number(w.random.oneOf({1, 2, 3, 7, 100}), w.element),
       carried, x, x.type});
  w.scope({carried, variable}, [&] {
    w.TextWriter::probe(variable.name, w.random.oneOf({lower, upper}),
                        w.element);
    w.write(w.random.between(0, 2));
    w.line("scf.yield $0 : $1 }", {w.integer(), x.type});
  });
  w.add(result);
}

/// Digits that are within their basis, or just outside it.
static void writeDigits(Writer &w) {
  int64_t inner = w.random.between(1, 5);
  Val high = w.clamp(w.integer("index"), 0, 2);
  Val low = w.clamp(w.integer("index"), 0, inner - w.random.chance(75));
  std::string basis =
      w.maybe(60, "3, ") + (w.random.chance(25)
                                ? w.clamp(w.integer("index"), inner, 6).name
                                : cat(inner));
  Val whole =
      w.define(kIndex,
               w.random.chance(50)
                   ? "affine.linearize_index $0 [$1, $2] by ($3) : index"
                   : "affine.apply affine_map<(i, j) -> (i * $4 + j)>($1, $2)",
               {w.maybe(50, "disjoint"), high, low, basis, inner});
  std::vector<Val> digits = {w.name(kIndex), w.name(kIndex)};
  w.line("$0 = affine.delinearize_index $1 into ($2) : index, index",
         {list(digits), whole, basis});
  w.probe(w.add(digits[0]));
  w.add(digits[1]);
}

static void writeArgumentInRange(Writer &w) {
  int64_t least = w.random.between(-9, 9);
  int64_t end = w.random.oneOf<int64_t>(
      {least + 1, least + 8, least + 100, -128, least - 20});
  w.add(w.getArgument(
      Ty::scalar("i8"),
      cat(" {llvm.range = #llvm.constant_range<i8, ", least, ", ", end, ">}")));
}

static void writeVScale(Writer &w) {
  w.probe(w.define(kIndex, "vector.vscale"));
}

ArrayRef<Recipe> getRangeRecipes() {
  static const Recipe recipes[] = {
      writeClamp,    writeClamp,           writeBits,
      writeDivision, writeDivision,        writeSumOfCast,
      writeChoice,   writeGuardedSums,     writeShortSpan,
      writeDigits,   writeArgumentInRange, writeVScale,
      writeFields,   writeRejoined,        writeWidenedOrder,
      writeCarried,  writePackedAxis};
  return recipes;
}

} // namespace mlir::ext::fuzz
