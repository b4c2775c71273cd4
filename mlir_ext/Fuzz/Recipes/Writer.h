//===- Writer.h - Writes a random function as text --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_RECIPES_WRITER_H
#define MLIR_EXT_FUZZ_RECIPES_WRITER_H

#include "mlir_ext/Fuzz/internal/TextWriter.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::fuzz {

using Sizes = SmallVector<int64_t, 4>;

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

struct Dim {
  /// The size that the program is written for, even if the type hides it.
  int64_t size;
  /// Dynamic in a tensor or a memref, and scalable in a vector.
  bool isOpen = false;
};

/// A type, with the sizes that its values are meant to have.
struct Ty {
  enum class Kind : uint8_t { Scalar, Tensor, MemRef, Vector };

  static Ty scalar(StringRef element) { return {Kind::Scalar, element.str()}; }
  Ty withExtents(ArrayRef<Dim> others) const {
    return {kind, element, llvm::to_vector<4>(others)};
  }
  Ty withElement(StringRef other) const { return {kind, other.str(), extents}; }
  Ty withKind(Kind other) const { return {other, element, extents}; }

  size_t rank() const { return extents.size(); }
  Sizes getSizes() const;
  bool isFloat() const { return element.front() != 'i'; }
  bool isStatic() const;
  /// Those of `layout`, or the dense ones. The last entry is the offset.
  Sizes getLayout() const;

  Kind kind;
  std::string element;
  SmallVector<Dim, 4> extents = {};
  /// The strides and then the offset of a memref, or nothing for the identity.
  Sizes layout = {};
};

raw_ostream &operator<<(raw_ostream &os, const Ty &type);

/// A product or a sum that is dynamic if a part is.
int64_t multiplyStatic(int64_t lhs, int64_t rhs);
int64_t addStatic(int64_t lhs, int64_t rhs);

inline const Ty kIndex = Ty::scalar("index");
inline const Ty kBool = Ty::scalar("i1");
using Kind = Ty::Kind;

struct Val {
  std::string name;
  Ty type;
};

inline raw_ostream &operator<<(raw_ostream &os, const Val &value) {
  return os << value.name;
}

class Writer;
/// Writes one op, or a few that belong together.
using Recipe = void (*)(Writer &);

/// An op mostly takes the newest values that suit it, since a canonicalization
/// looks at an op and its producers. What it writes is usually valid.
class Writer : public TextWriter {
public:
  /// With `probes`, it favours integers that depend on each other, and shows
  /// what a wrong fact about each new value would change.
  Writer(Random &random, const ProgramOptions &options,
         std::vector<Recipe> recipes, bool probes)
      : TextWriter(random, options), probes(probes),
        element(probes ? pick({"index", "index", "index", "index", "i4", "i8",
                               "i8", "i32", "i64"})
                       : drawElement()),
        recipes(std::move(recipes)) {}

  /// Follows `count` recipes.
  void write(int64_t count);
  /// The module, whose function returns what is otherwise unused.
  std::string finish();

  /// Adds a private function that follows the same recipes, and returns its
  /// arguments.
  std::vector<Val> addCallee(StringRef symbol);

  /// Writes an op with one result.
  template <typename... Parts>
  Val define(const Ty &type, const Parts &...parts) {
    Val value = name(type);
    line(value, " = ", parts...);
    return add(value);
  }
  Val define(const Ty &type, StringRef pattern, Pieces pieces) {
    return define(type, fill(pattern, pieces));
  }
  /// A fresh name, which is not in scope until it is added.
  Val name(const Ty &type) { return {fresh(), type}; }
  Val add(const Val &value);
  /// Writes `inside` with `arguments` in scope, and forgets its values after.
  void scope(ArrayRef<Val> arguments, function_ref<void()> inside);
  /// Hands `value` to a function without a body.
  void observe(const Val &value);
  /// Probes `value`, or one of its sizes, against another value.
  void probe(const Val &value);
  bool isDeep() const { return depth >= 2; }

  /// A value of this type and these sizes.
  Val get(const Ty &type);
  /// A value that `accept` takes, or else one of `fallback`.
  Val find(const Ty &fallback, function_ref<bool(const Ty &)> accept);
  /// A value of a kind, with at least so many dimensions.
  Val find(Ty::Kind kind, size_t leastRank = 0);
  Val getArgument(const Ty &type, StringRef attributes = "");
  Val getConstant(const Ty &type);
  /// One of the last few integers of a type, by default of `element`.
  Val integer(StringRef type = "");
  /// A constant or another value, of the type of `integer`.
  std::string other(const Val &integer);
  /// Wraps `bits` to the width of `type`.
  std::string number(int64_t bits, StringRef type = "index");
  Val clamp(const Val &value, int64_t low, int64_t high) {
    return add({TextWriter::clamp(value.name, low, high, value.type.element),
                value.type});
  }
  /// An `i1`, which with `probes` is made of comparisons.
  std::string condition(unsigned depth = 2);
  /// An index that is meant to have a value: a constant, or an argument.
  std::string index(int64_t meant);
  /// The same, or the number itself unless `isOpen`.
  std::string mixed(int64_t number, bool isOpen) {
    return isOpen ? index(number) : cat(number);
  }
  /// The indices of one element of `type`.
  std::string indices(const Ty &type);
  /// The operands for the dynamic sizes of `type`.
  std::string dynamicSizes(const Ty &type);

  unsigned getWidth(StringRef integerType) const;
  int64_t drawSize() { return random.oneOf({1, 1, 1, 2, 2, 3, 4, 4, 6}); }
  Dim drawExtent(Ty::Kind kind);
  Ty drawType(Ty::Kind kind, size_t leastRank = 0);
  std::string drawElement();
  std::string drawLiteral(StringRef type);
  Sizes drawPermutation(size_t count);
  size_t below(size_t count) { return random.next() % count; }
  /// `text` or nothing.
  std::string maybe(int percent, StringRef text) {
    return random.chance(percent) ? text.str() : "";
  }

  const bool probes;
  /// The element type of most values in this program.
  const std::string element;

private:
  struct Entry {
    Val value;
    bool isUsed = false;
  };

  std::string spellFunction(const Twine &head, ArrayRef<Val> results);

  std::vector<Recipe> recipes;
  std::vector<Entry> entries;
  std::vector<Val> arguments;
  Names parameters;
  /// Constants go first, so that every op sees them.
  std::string prologue;
  std::string callees;
  unsigned depth = 0;
};

ArrayRef<Recipe> getIntegerRecipes();
ArrayRef<Recipe> getRangeRecipes();
ArrayRef<Recipe> getAssumptionRecipes();
ArrayRef<Recipe> getSizeRecipes();
ArrayRef<Recipe> getFloatRecipes();
ArrayRef<Recipe> getIndexRecipes();
ArrayRef<Recipe> getControlRecipes();
ArrayRef<Recipe> getGPURecipes();
ArrayRef<Recipe> getTensorRecipes();
ArrayRef<Recipe> getLinalgRecipes();
ArrayRef<Recipe> getMemRefRecipes();
ArrayRef<Recipe> getVectorRecipes();
ArrayRef<Recipe> getTransferRecipes();

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_RECIPES_WRITER_H
