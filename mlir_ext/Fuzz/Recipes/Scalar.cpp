//===- Scalar.cpp - Arithmetic and index code -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

/// A scalar, or now and then a vector or a tensor, of floats or of integers.
static Val findNumber(Writer &w, bool isFloat) {
  if (w.probes && !isFloat)
    return w.integer(
        w.random.chance(85) ? "" : w.pick({"index", "i4", "i8", "i64"}));
  Ty type = w.drawType(w.random.chance(85)
                           ? Kind::Scalar
                           : w.random.oneOf({Kind::Vector, Kind::Tensor}));
  while (type.isFloat() != isFloat)
    type.element = w.drawElement();
  return w.find(type, [&](const Ty &other) {
    return other.kind != Kind::MemRef && other.isFloat() == isFloat;
  });
}

static std::string drawOperands(Writer &w, const Val &first) {
  bool mayBeConstant = first.type.kind == Kind::Vector || first.type.isStatic();
  if (w.probes && first.type.kind == Kind::Scalar && !first.type.isFloat())
    return cat(first, ", ", w.other(first));
  Val second = mayBeConstant && w.random.chance(45) ? w.getConstant(first.type)
                                                    : w.get(first.type);
  return w.random.chance(70) ? cat(first, ", ", second)
                             : cat(second, ", ", first);
}

static std::string drawOverflow(Writer &w) {
  return w.random.oneOf(
      {"", "", " overflow<nsw>", " overflow<nuw>", " overflow<nsw, nuw>"});
}

static std::string drawFastMath(Writer &w) {
  return w.maybe(30, cat(" fastmath<",
                         w.random.oneOf({"nnan", "ninf", "nsz", "contract",
                                         "reassoc", "fast"}),
                         ">"));
}

static unsigned getWidth(StringRef element) {
  unsigned width = 0;
  element.ltrim("ibf").getAsInteger(10, width);
  return width;
}

static void writeCast(Writer &w) {
  Val from = findNumber(w, w.random.chance(35));
  std::string source = from.type.element;
  Ty to =
      from.type.withElement(w.random.chance(40) ? w.element : w.drawElement());
  unsigned was = getWidth(source);
  unsigned is = getWidth(to.element);
  bool isIndex = source == "index" || to.element == "index";
  if (source == to.element ||
      (isIndex && (from.type.isFloat() || to.isFloat())))
    return;
  std::string op;
  std::string flags;
  if (isIndex)
    op = w.random.oneOf({"index_cast", "index_castui"});
  else if (was == is &&
           (from.type.isFloat() == to.isFloat() || w.random.chance(50)))
    op = "bitcast";
  else if (from.type.isFloat() != to.isFloat())
    op = to.isFloat() ? w.random.oneOf({"sitofp", "uitofp"})
                      : w.random.oneOf({"fptosi", "fptoui"});
  else if (to.isFloat())
    op = was < is ? "extf" : "truncf";
  else
    op = was > is ? "trunci" : w.random.oneOf({"extsi", "extui"});
  if (op == "truncf")
    flags =
        w.maybe(25, w.random.oneOf({" upward", " downward", " toward_zero"}));
  if (op == "truncf" || op == "extf")
    flags += drawFastMath(w);
  w.define(to, "arith.", op, " ", from,
           op == "trunci" ? drawOverflow(w) : flags, " : ", from.type, " to ",
           to);
}

/// Two values that are widened alike, and an op on both.
static void writeWidePair(Writer &w) {
  Ty narrow = Ty::scalar(w.random.oneOf({"i1", "i8", "i16"}));
  Ty wide = Ty::scalar(w.random.oneOf({"i32", "i64"}));
  bool isSigned = w.random.chance(50);
  std::vector<Val> pair;
  while (pair.size() != 2)
    pair.push_back(w.define(
        wide, isSigned != w.random.chance(10) ? "arith.extsi " : "arith.extui ",
        w.get(narrow), " : ", narrow, " to ", wide));
  StringRef op = w.random.oneOf({"andi", "ori", "xori", "muli", "cmpi", ""});
  if (op == "cmpi")
    w.define(kBool, "arith.cmpi ", w.predicate(), ", ", list(pair), " : ",
             wide);
  else if (!op.empty())
    w.define(wide, "arith.", op, " ", list(pair), " : ", wide);
  else
    writeCast(w);
}

static void writeWrapping(Writer &w) {
  Val x = findNumber(w, false);
  w.define(x.type, "arith.",
           w.random.oneOf({"addi", "addi", "subi", "subi", "muli", "shli"}),
           " ", drawOperands(w, x), drawOverflow(w), " : ", x.type);
}

ArrayRef<Recipe> getIntegerRecipes() {
  static const Recipe recipes[] = {
      writeWidePair,
      writeCast,
      writeCast,
      writeCast,
      writeWrapping,
      writeWrapping,
      writeWrapping,
      [](Writer &w) {
        Val x = findNumber(w, false);
        w.define(x.type, "arith.",
                 w.random.oneOf({"andi", "ori", "xori", "minsi", "minui",
                                 "maxsi", "maxui"}),
                 " ", drawOperands(w, x), " : ", x.type);
      },
      [](Writer &w) {
        Val x = findNumber(w, false);
        w.define(
            x.type, "arith.",
            w.random.oneOf({"divsi", "divui", "remsi", "remui", "ceildivsi",
                            "ceildivui", "floordivsi", "shrsi", "shrui"}),
            " ", drawOperands(w, x), " : ", x.type);
      },
      [](Writer &w) {
        Val x = findNumber(w, false);
        bool isSum = w.random.chance(33);
        Val low = w.name(x.type);
        Val high = w.name(isSum ? x.type.withElement("i1") : x.type);
        w.line(low, ", ", high, " = arith.",
               isSum ? "addui" : w.random.oneOf({"mulsi", "mului"}),
               "_extended ", drawOperands(w, x), " : ", x.type,
               isSum ? cat(", ", high.type) : "");
        w.add(low);
        if (w.random.chance(70))
          w.add(high);
      },
      [](Writer &w) {
        Val x = findNumber(w, false);
        w.define(x.type.withElement("i1"), "arith.cmpi ", w.predicate(), ", ",
                 drawOperands(w, x), " : ", x.type);
      },
      [](Writer &w) {
        Val x = findNumber(w, w.random.chance(25));
        Val condition =
            w.get(w.random.chance(50) ? x.type.withElement("i1") : kBool);
        w.define(
            x.type, "arith.select ", condition, ", ", drawOperands(w, x), " : ",
            condition.type.kind == Kind::Scalar ? ""
                                                : cat(condition.type, ", "),
            x.type);
      }};
  return recipes;
}

ArrayRef<Recipe> getFloatRecipes() {
  static const Recipe recipes[] = {
      writeCast,
      [](Writer &w) {
        Val x = findNumber(w, true);
        w.define(x.type, "arith.",
                 w.random.oneOf({"addf", "subf", "mulf", "divf", "remf",
                                 "minnumf", "maxnumf", "minimumf", "maximumf"}),
                 " ", drawOperands(w, x), drawFastMath(w), " : ", x.type);
      },
      [](Writer &w) {
        Val x = findNumber(w, true);
        w.define(x.type.withElement("i1"), "arith.cmpf ",
                 w.random.oneOf({"false", "oeq", "ogt", "oge", "olt", "ole",
                                 "one", "ord", "ueq", "ugt", "uge", "ult",
                                 "ule", "une", "uno", "true"}),
                 ", ", drawOperands(w, x), " : ", x.type);
      },
      [](Writer &w) {
        Val x = findNumber(w, true);
        w.define(
            x.type,
            w.random.chance(35)
                ? "arith.negf"
                : cat("math.",
                      w.random.oneOf(
                          {"absf",  "acos",  "acosh",     "asin",  "asinh",
                           "atan",  "atanh", "cbrt",      "ceil",  "cos",
                           "cosh",  "erf",   "erfc",      "exp",   "exp2",
                           "expm1", "floor", "log",       "log10", "log1p",
                           "log2",  "round", "roundeven", "rsqrt", "sin",
                           "sinh",  "sqrt",  "tan",       "tanh",  "trunc"})),
            " ", x, drawFastMath(w), " : ", x.type);
      },
      [](Writer &w) {
        Val x = findNumber(w, w.random.chance(60));
        if (!x.type.isFloat() && w.random.chance(30))
          w.define(x.type, "math.ipowi ", drawOperands(w, x), " : ", x.type);
        else if (!x.type.isFloat())
          w.define(x.type, "math.",
                   w.random.oneOf({"absi", "ctlz", "cttz", "ctpop"}), " ", x,
                   " : ", x.type);
        else if (w.random.chance(50))
          w.define(x.type, "math.",
                   w.random.oneOf({"atan2", "copysign", "powf"}), " ",
                   drawOperands(w, x), " : ", x.type);
        else
          w.define(x.type.withElement("i1"), "math.",
                   w.random.oneOf({"isfinite", "isinf", "isnan", "isnormal"}),
                   " ", x, " : ", x.type);
      }};
  return recipes;
}

static std::string drawAffine(Writer &w, int depth) {
  if (depth == 0)
    return w.random.oneOf<std::string>(
        {"s0", "s0", "s1", cat(w.random.between(-4, 9))});
  StringRef op =
      w.random.oneOf({"+", "+", "-", "*", "floordiv", "ceildiv", "mod"});
  std::string rhs = op == "+" || op == "-" ? drawAffine(w, depth - 1)
                    : w.random.chance(12)
                        ? "s1"
                        : cat(w.random.oneOf({1, 2, 3, 4, 8}));
  return cat("(", drawAffine(w, depth - 1), " ", op, " ", rhs, ")");
}

static std::string drawBasis(Writer &w, size_t count) {
  return list(w.random.chance(60) ? count : count - 1, [&](size_t) {
    return w.mixed(w.drawSize(), w.random.chance(20));
  });
}

ArrayRef<Recipe> getIndexRecipes() {
  static const Recipe recipes[] = {
      [](Writer &w) {
        StringRef op = w.random.oneOf({"add", "sub", "mul", "and", "or", "xor",
                                       "mins", "minu", "maxs", "maxu"});
        for (size_t count = 1 + w.below(2); count != 0; --count)
          w.define(kIndex, "index.", op, " ", drawOperands(w, w.get(kIndex)));
      },
      [](Writer &w) {
        w.define(
            kIndex, "index.",
            w.random.oneOf({"divs", "divu", "ceildivs", "ceildivu", "floordivs",
                            "rems", "remu", "shl", "shrs", "shru"}),
            " ", drawOperands(w, w.get(kIndex)));
      },
      [](Writer &w) {
        std::string operands = drawOperands(w, w.get(kIndex));
        if (w.random.chance(30))
          operands =
              cat(w.define(kIndex, "index.sub ", operands), ", ", w.index(0));
        w.define(kBool, "index.cmp ", w.predicate(), "(", operands, ")");
      },
      [](Writer &w) {
        Ty from = Ty::scalar(w.random.oneOf({"i8", "i32", "i64", "i128"}));
        Ty to = kIndex;
        if (w.random.chance(50))
          std::swap(from, to);
        w.define(to, "index.cast", w.random.oneOf({"s ", "u "}), w.get(from),
                 " : ", from, " to ", to);
      },
      [](Writer &w) {
        size_t count = w.random.oneOf({1, 1, 2, 3});
        w.define(kIndex, "affine.",
                 count == 1 ? "apply" : w.random.oneOf({"min", "max"}),
                 " affine_map<()[s0, s1] -> (",
                 list(count,
                      [&](size_t) {
                        return drawAffine(w, static_cast<int>(w.below(3)));
                      }),
                 ")>()[", drawOperands(w, w.get(kIndex)), "]");
      },
      [](Writer &w) {
        size_t count = 1 + w.below(4);
        std::string digits = list(count, [&](size_t) { return w.get(kIndex); });
        w.define(kIndex, "affine.linearize_index ", w.maybe(60, "disjoint "),
                 "[", digits, "] by (", drawBasis(w, count), ") : index");
      },
      [](Writer &w) {
        std::vector<Val> digits;
        for (size_t count = 1 + w.below(4); count != 0; --count)
          digits.push_back(w.name(kIndex));
        std::string basis = drawBasis(w, digits.size());
        w.line(list(digits), " = affine.delinearize_index ", w.get(kIndex),
               " into (", basis,
               ") : ", list(digits.size(), [](size_t) { return "index"; }));
        // The newest is taken first, which puts them back together in order.
        for (const Val &digit : llvm::reverse(digits))
          w.add(digit);
      }};
  return recipes;
}

} // namespace mlir::ext::fuzz
