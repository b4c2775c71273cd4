//===- Scalar.cpp - Arithmetic and index code -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::detail {
using Kind = Form::Kind;

static const Form kIndex = Form::scalar("index");

/// A scalar, or now and then a vector or a tensor, of floats or of integers.
static Term findNumber(Writer &w, bool isFloat) {
  Form form = w.drawForm(w.random.chance(85)
                             ? Kind::Scalar
                             : w.random.oneOf({Kind::Vector, Kind::Tensor}));
  while (form.isFloat() != isFloat)
    form.element = w.drawElement();
  return w.find(form, [&](const Form &other) {
    return other.kind != Kind::MemRef && other.isFloat() == isFloat;
  });
}

static std::string drawOperands(Writer &w, const Term &first) {
  bool mayBeConstant = first.form.kind == Kind::Vector || first.form.isStatic();
  Term second = mayBeConstant && w.random.chance(45) ? w.getConstant(first.form)
                                                     : w.get(first.form);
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
  Term from = findNumber(w, w.random.chance(35));
  std::string source = from.form.element;
  Form to =
      from.form.withElement(w.random.chance(40) ? w.element : w.drawElement());
  unsigned was = getWidth(source);
  unsigned is = getWidth(to.element);
  bool isIndex = source == "index" || to.element == "index";
  if (source == to.element ||
      (isIndex && (from.form.isFloat() || to.isFloat())))
    return;
  std::string op;
  std::string flags;
  if (isIndex)
    op = w.random.oneOf({"index_cast", "index_castui"});
  else if (was == is &&
           (from.form.isFloat() == to.isFloat() || w.random.chance(50)))
    op = "bitcast";
  else if (from.form.isFloat() != to.isFloat())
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
           op == "trunci" ? drawOverflow(w) : flags, " : ", from.form, " to ",
           to);
}

static const char *drawPredicate(Writer &w) {
  return w.random.oneOf(
      {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
}

/// Two values that are widened alike, and an op on both.
static void writeWidePair(Writer &w) {
  Form narrow = Form::scalar(w.random.oneOf({"i1", "i8", "i16"}));
  Form wide = Form::scalar(w.random.oneOf({"i32", "i64"}));
  bool isSigned = w.random.chance(50);
  std::vector<Term> pair;
  while (pair.size() != 2)
    pair.push_back(w.define(
        wide, isSigned != w.random.chance(10) ? "arith.extsi " : "arith.extui ",
        w.get(narrow), " : ", narrow, " to ", wide));
  StringRef op = w.random.oneOf({"andi", "ori", "xori", "muli", "cmpi", ""});
  if (op == "cmpi")
    w.define(Form::scalar("i1"), "arith.cmpi ", drawPredicate(w), ", ",
             list(pair), " : ", wide);
  else if (!op.empty())
    w.define(wide, "arith.", op, " ", list(pair), " : ", wide);
  else
    writeCast(w);
}

static void writeWrapping(Writer &w) {
  Term x = findNumber(w, false);
  w.define(x.form, "arith.",
           w.random.oneOf({"addi", "addi", "subi", "subi", "muli", "shli"}),
           " ", drawOperands(w, x), drawOverflow(w), " : ", x.form);
}

ArrayRef<Recipe> getArithmeticRecipes() {
  static const Recipe recipes[] = {
      writeWidePair,
      writeCast,
      writeCast,
      writeCast,
      writeWrapping,
      writeWrapping,
      writeWrapping,
      [](Writer &w) {
        Term x = findNumber(w, false);
        w.define(x.form, "arith.",
                 w.random.oneOf({"andi", "ori", "xori", "minsi", "minui",
                                 "maxsi", "maxui"}),
                 " ", drawOperands(w, x), " : ", x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, false);
        w.define(
            x.form, "arith.",
            w.random.oneOf({"divsi", "divui", "remsi", "remui", "ceildivsi",
                            "ceildivui", "floordivsi", "shrsi", "shrui"}),
            " ", drawOperands(w, x), " : ", x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, false);
        bool isSum = w.random.chance(33);
        Term low = w.name(x.form);
        Term high = w.name(isSum ? x.form.withElement("i1") : x.form);
        w.line(low, ", ", high, " = arith.",
               isSum ? "addui" : w.random.oneOf({"mulsi", "mului"}),
               "_extended ", drawOperands(w, x), " : ", x.form,
               isSum ? cat(", ", high.form) : "");
        w.add(low);
        if (w.random.chance(70))
          w.add(high);
      },
      [](Writer &w) {
        Term x = findNumber(w, false);
        w.define(x.form.withElement("i1"), "arith.cmpi ", drawPredicate(w),
                 ", ", drawOperands(w, x), " : ", x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, w.random.chance(25));
        Term condition = w.get(w.random.chance(50) ? x.form.withElement("i1")
                                                   : Form::scalar("i1"));
        w.define(
            x.form, "arith.select ", condition, ", ", drawOperands(w, x), " : ",
            condition.form.kind == Kind::Scalar ? ""
                                                : cat(condition.form, ", "),
            x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, true);
        w.define(x.form, "arith.",
                 w.random.oneOf({"addf", "subf", "mulf", "divf", "remf",
                                 "minnumf", "maxnumf", "minimumf", "maximumf"}),
                 " ", drawOperands(w, x), drawFastMath(w), " : ", x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, true);
        w.define(x.form.withElement("i1"), "arith.cmpf ",
                 w.random.oneOf({"false", "oeq", "ogt", "oge", "olt", "ole",
                                 "one", "ord", "ueq", "ugt", "uge", "ult",
                                 "ule", "une", "uno", "true"}),
                 ", ", drawOperands(w, x), " : ", x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, true);
        w.define(
            x.form,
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
            " ", x, drawFastMath(w), " : ", x.form);
      },
      [](Writer &w) {
        Term x = findNumber(w, w.random.chance(60));
        if (!x.form.isFloat() && w.random.chance(30))
          w.define(x.form, "math.ipowi ", drawOperands(w, x), " : ", x.form);
        else if (!x.form.isFloat())
          w.define(x.form, "math.",
                   w.random.oneOf({"absi", "ctlz", "cttz", "ctpop"}), " ", x,
                   " : ", x.form);
        else if (w.random.chance(50))
          w.define(x.form, "math.",
                   w.random.oneOf({"atan2", "copysign", "powf"}), " ",
                   drawOperands(w, x), " : ", x.form);
        else
          w.define(x.form.withElement("i1"), "math.",
                   w.random.oneOf({"isfinite", "isinf", "isnan", "isnormal"}),
                   " ", x, " : ", x.form);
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
        w.define(Form::scalar("i1"), "index.cmp ", drawPredicate(w), "(",
                 operands, ")");
      },
      [](Writer &w) {
        Form from = Form::scalar(w.random.oneOf({"i8", "i32", "i64", "i128"}));
        Form to = kIndex;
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
        std::vector<Term> digits;
        for (size_t count = 1 + w.below(4); count != 0; --count)
          digits.push_back(w.name(kIndex));
        std::string basis = drawBasis(w, digits.size());
        w.line(list(digits), " = affine.delinearize_index ", w.get(kIndex),
               " into (", basis,
               ") : ", list(digits.size(), [](size_t) { return "index"; }));
        // The newest is taken first, which puts them back together in order.
        for (const Term &digit : llvm::reverse(digits))
          w.add(digit);
      }};
  return recipes;
}

} // namespace mlir::ext::detail
