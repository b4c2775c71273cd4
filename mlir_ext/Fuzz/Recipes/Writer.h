//===- Writer.h - Writes a random function as text --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_RECIPES_WRITER_H
#define MLIR_EXT_FUZZ_RECIPES_WRITER_H

#include "mlir_ext/Support/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <map>

namespace mlir::ext::detail {

using Sizes = SmallVector<int64_t, 4>;

template <typename... Parts>
std::string cat(const Parts &...parts) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (os << ... << parts);
  return text;
}

/// `spell(0), spell(1), ...`, with commas.
template <typename Spell>
std::string list(size_t count, Spell &&spell) {
  std::string text;
  for (size_t i = 0; i != count; ++i)
    text += cat(i ? ", " : "", spell(i));
  return text;
}

template <typename Range>
std::string list(const Range &items) {
  return list(items.size(), [&](size_t i) { return items[i]; });
}

struct FormExtent {
  /// The size that the program is written for, even if the type hides it.
  int64_t size;
  /// Dynamic in a tensor or a memref, and scalable in a vector.
  bool isOpen = false;
};

/// A type, with the sizes that its values are meant to have.
struct Form {
  enum class Kind : uint8_t { Scalar, Tensor, MemRef, Vector };

  static Form scalar(StringRef element) {
    return {Kind::Scalar, element.str()};
  }
  Form withExtents(ArrayRef<FormExtent> others) const {
    return {kind, element, llvm::to_vector<4>(others)};
  }
  Form withElement(StringRef other) const {
    return {kind, other.str(), extents};
  }
  Form withKind(Kind other) const { return {other, element, extents}; }

  size_t rank() const { return extents.size(); }
  Sizes getSizes() const;
  bool isFloat() const { return element.front() != 'i'; }
  bool isStatic() const;
  /// Those of `layout`, or the dense ones. The last entry is the offset.
  Sizes getLayout() const;

  Kind kind;
  std::string element;
  SmallVector<FormExtent, 4> extents = {};
  /// The strides and then the offset of a memref, or nothing for the identity.
  Sizes layout = {};
};

raw_ostream &operator<<(raw_ostream &os, const Form &form);

/// A product or a sum that is dynamic if a part is.
int64_t multiplyStatic(int64_t lhs, int64_t rhs);
int64_t addStatic(int64_t lhs, int64_t rhs);

struct Term {
  std::string name;
  Form form;
};

inline raw_ostream &operator<<(raw_ostream &os, const Term &term) {
  return os << term.name;
}

class Writer;
/// Writes one op, or a few that belong together.
using Recipe = void (*)(Writer &);

/// An op mostly takes the newest values that suit it, since a canonicalization
/// looks at an op and its producers. What it writes is usually valid.
class Writer {
public:
  Writer(Random &random, std::vector<Recipe> recipes)
      : random(random), recipes(std::move(recipes)), element(drawElement()) {}

  /// Follows `count` recipes.
  void write(int64_t count);
  /// The module, whose function returns what is otherwise unused.
  std::string finish();

  template <typename... Parts>
  void line(const Parts &...parts) {
    body += cat(parts..., "\n");
  }
  /// Writes an op with one result.
  template <typename... Parts>
  Term define(const Form &form, const Parts &...parts) {
    Term term = name(form);
    line(term, " = ", parts...);
    return add(term);
  }
  /// A fresh name, which is not in scope until it is added.
  Term name(const Form &form) { return {cat("%v", numNames++), form}; }
  Term add(const Term &term);
  /// Writes `inside` with `arguments` in scope, and forgets its values after.
  void scope(ArrayRef<Term> arguments, function_ref<void()> inside);
  /// Hands `term` to a function without a body.
  void observe(const Term &term);
  bool isDeep() const { return depth >= 2; }

  /// A value of this type and these sizes.
  Term get(const Form &form);
  /// A value that `accept` takes, or else one of `fallback`.
  Term find(const Form &fallback, function_ref<bool(const Form &)> accept);
  /// A value of a kind, with at least so many dimensions.
  Term find(Form::Kind kind, size_t leastRank = 0);
  Term getArgument(const Form &form);
  Term getConstant(const Form &form);
  /// An index that is meant to be `number`: a constant, or seldom an argument.
  std::string index(int64_t number);
  /// The same, or the number itself unless `isOpen`.
  std::string mixed(int64_t number, bool isOpen) {
    return isOpen ? index(number) : cat(number);
  }
  /// The indices of one element of `form`.
  std::string indices(const Form &form);
  /// The operands for the dynamic sizes of `form`.
  std::string dynamicSizes(const Form &form);

  int64_t drawSize() { return random.oneOf({1, 1, 1, 2, 2, 3, 4, 4, 6}); }
  FormExtent drawExtent(Form::Kind kind);
  Form drawForm(Form::Kind kind, size_t leastRank = 0);
  std::string drawElement();
  std::string drawLiteral(StringRef type);
  Sizes drawPermutation(size_t count);
  size_t below(size_t count) { return random.next() % count; }
  /// `text` or nothing.
  std::string maybe(int percent, StringRef text) {
    return random.chance(percent) ? text.str() : "";
  }

  Random &random;

private:
  struct Entry {
    Term term;
    bool isUsed = false;
  };

  std::vector<Recipe> recipes;
  std::vector<Entry> entries;
  std::vector<Term> arguments;
  std::string body;
  /// Constants go first, so that every op sees them.
  std::string prologue;
  std::map<std::string, size_t> observers;
  unsigned numNames = 0;
  unsigned depth = 0;

public:
  /// The element type of most values in this program.
  const std::string element;
};

ArrayRef<Recipe> getArithmeticRecipes();
ArrayRef<Recipe> getIndexRecipes();
ArrayRef<Recipe> getControlRecipes();
ArrayRef<Recipe> getGPURecipes();
ArrayRef<Recipe> getTensorRecipes();
ArrayRef<Recipe> getLinalgRecipes();
ArrayRef<Recipe> getMemRefRecipes();
ArrayRef<Recipe> getVectorRecipes();
ArrayRef<Recipe> getTransferRecipes();

} // namespace mlir::ext::detail

#endif // MLIR_EXT_FUZZ_RECIPES_WRITER_H
