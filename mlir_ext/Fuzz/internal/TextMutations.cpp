//===- TextMutations.cpp - Edits to a program's text ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextMutations.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace mlir::ext::fuzz {
using detail::Random;
using Tokens = std::vector<std::string>;

/// Each word in a family can often stand for another.
static constexpr StringLiteral kFamilies[] = {
    "i1 i4 i8 i16 i32 i64 i128 index",
    "f16 bf16 f32 f64",
    "f32 i32 f32 index",
    "i8 ui8 si8 i32 ui32 si32",
    "f32 f8E4M3FN f8E5M2 f80 f128 tf32",
    "true false",
    "nsw nuw none",
    "nnan ninf nsz reassoc contract fast",
    "eq ne slt sle sgt sge ult ule ugt uge",
    "oeq ogt oge olt ole one ord ueq une uno",
    "add mul minsi minui maxsi maxui and or xor",
    "add mul minnumf maxnumf minimumf maximumf",
    "floordiv ceildiv mod",
    "d0 d1 d2",
    "s0 s1",
    "parallel reduction",
    "arith.addi arith.subi arith.muli arith.shli",
    ("arith.andi arith.ori arith.xori arith.minsi arith.minui arith.maxsi "
     "arith.maxui"),
    ("arith.divsi arith.divui arith.remsi arith.remui arith.ceildivsi "
     "arith.ceildivui arith.floordivsi arith.shrsi arith.shrui"),
    "arith.addf arith.subf arith.mulf arith.divf arith.minnumf arith.maximumf",
    "arith.extsi arith.extui",
    "arith.sitofp arith.uitofp",
    "arith.fptosi arith.fptoui",
    "arith.index_cast arith.index_castui",
    "affine.min affine.max",
    "memref.alloc memref.alloca",
    "memref.load affine.load",
    "memref.store affine.store"};

static bool isNumber(StringRef token) {
  return llvm::all_of(token, llvm::isDigit);
}

/// The sizes and the element in "4x?xf32" are tokens of their own.
static Tokens split(StringRef text) {
  Tokens tokens;
  auto isInWord = [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == '.';
  };
  while (!text.empty()) {
    bool followsSize =
        !tokens.empty() && (isNumber(tokens.back()) || tokens.back() == "?" ||
                            tokens.back() == "]");
    size_t length = 1;
    if (llvm::isDigit(text[0]))
      length =
          text.take_while([](char c) { return llvm::isDigit(c) || c == '.'; })
              .size();
    else if (StringRef("%@^#").contains(text[0]) ||
             (llvm::isAlpha(text[0]) && !(text[0] == 'x' && followsSize)))
      length += text.drop_front().take_while(isInWord).size();
    tokens.push_back(text.take_front(length).str());
    text = text.drop_front(length);
  }
  return tokens;
}

/// The place of a token that `accept` takes.
static std::optional<size_t> pick(const Tokens &tokens, Random &random,
                                  function_ref<bool(size_t)> accept) {
  auto places = llvm::filter_to_vector(llvm::seq(tokens.size() - 1), accept);
  return places.empty() ? std::nullopt : std::optional(random.oneOf(places));
}

/// Gives `place`, and each token like it with a chance of `percent`, a new
/// text.
static void replace(Tokens &tokens, size_t place, const std::string &text,
                    Random &random, int percent) {
  std::string old = std::exchange(tokens[place], text);
  for (std::string &token : tokens)
    if (token == old && random.chance(percent))
      token = text;
}

static void changeNumber(Tokens &tokens, Random &random) {
  bool isEverywhere = random.chance(55);
  std::optional<size_t> place = pick(tokens, random, [&](size_t i) {
    return isNumber(tokens[i]) && (!isEverywhere || tokens[i] != "0");
  });
  int64_t number = 0;
  if (!place || StringRef(tokens[*place]).getAsInteger(10, number) ||
      number > INT32_MAX)
    return;
  replace(tokens, *place,
          std::to_string(
              random.oneOf<int64_t>({0, 1, 1, 1, 2, 2, 3, 4, -1, number - 1,
                                     number + 1, number / 2, number * 2})),
          random, isEverywhere ? 100 : random.oneOf({0, 0, 50}));
}

/// Makes every large number small, in a way that keeps their order, and keeps
/// one power of two a multiple of another.
static void shrinkNumbers(Tokens &tokens, Random &random) {
  int64_t divisor = random.oneOf({2, 4, 8, 16, 64});
  bool takesLogarithm = random.chance(40);
  for (std::string &token : tokens) {
    int64_t number = 0;
    if (isNumber(token) && !StringRef(token).getAsInteger(10, number) &&
        number > 4)
      token = std::to_string(takesLogarithm
                                 ? llvm::Log2_64(number) + 2
                                 : std::max<int64_t>(number / divisor, 2));
  }
}

/// Makes a size dynamic, or scalable, in each type that is like one of them.
static void openSize(Tokens &tokens, Random &random) {
  std::optional<size_t> place = pick(tokens, random, [&](size_t i) {
    return (isNumber(tokens[i]) || tokens[i] == "?") && tokens[i + 1] == "x";
  });
  if (!place)
    return;
  std::string old = tokens[*place];
  bool isForVectors = random.chance(30);
  StringRef container;
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "<")
      container = tokens[i - 1];
    if (tokens[i] == old && tokens[i + 1] == "x" &&
        (container == "vector") == isForVectors)
      tokens[i] = old == "?" ? "2" : isForVectors ? "[" + old + "]" : "?";
  }
}

static void changeWord(Tokens &tokens, Random &random) {
  for (size_t tries = std::size(kFamilies); tries != 0; --tries) {
    auto words = llvm::to_vector(llvm::split(random.oneOf(kFamilies), ' '));
    if (std::optional<size_t> place = pick(tokens, random, [&](size_t i) {
          return llvm::is_contained(words, tokens[i]);
        }))
      return replace(tokens, *place, random.oneOf(words).str(), random,
                     random.oneOf({0, 100, 100}));
  }
}

/// Swaps the neighbours of a comma, as in a permutation or a list of offsets.
static void swapNeighbours(Tokens &tokens, Random &random) {
  if (std::optional<size_t> place = pick(tokens, random, [&](size_t i) {
        return i != 0 && i + 2 < tokens.size() && tokens[i] == ",";
      }))
    std::swap(tokens[*place - 1], tokens[*place + 2]);
}

std::string mutateText(StringRef text, Random &random) {
  Tokens tokens = split(text);
  random.oneOf({changeNumber, changeNumber, changeNumber, shrinkNumbers,
                openSize, changeWord, changeWord, swapNeighbours})(tokens,
                                                                   random);
  return llvm::join(tokens, "");
}

} // namespace mlir::ext::fuzz
