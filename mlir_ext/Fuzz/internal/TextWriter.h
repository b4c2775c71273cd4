//===- TextWriter.h - Writes a program line by line -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_INTERNAL_TEXTWRITER_H
#define MLIR_EXT_FUZZ_INTERNAL_TEXTWRITER_H

#include "mlir_ext/Fuzz/Generators.h"

#include "llvm/Support/raw_ostream.h"
#include <set>
#include <vector>

namespace mlir::ext::fuzz {

using Names = std::vector<std::string>;

template <typename... Parts>
std::string cat(const Parts &...parts) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (os << ... << parts);
  return text;
}

/// In a template, `$0` to `$9` stand for the pieces. Those come in braces, so
/// that every compiler makes their draws in the same order.
class TextWriter {
public:
  struct Piece {
    template <typename T>
    // NOLINTNEXTLINE(google-explicit-constructor)
    Piece(const T &value) : spelling(cat(value)) {}
    std::string spelling;
  };
  using Pieces = std::initializer_list<Piece>;

  TextWriter(Random &random, const ProgramOptions &options = {})
      : random(random), options(options) {}

  static std::string fill(llvm::StringRef pattern, Pieces pieces) {
    std::string result;
    for (size_t i = 0; i != pattern.size(); ++i)
      if (pattern[i] == '$')
        result += pieces.begin()[pattern[++i] - '0'].spelling;
      else
        result += pattern[i];
    return result;
  }
  template <typename... Parts>
  void line(const Parts &...parts) {
    text += cat(parts..., "\n");
  }
  void line(llvm::StringRef pattern, Pieces pieces) {
    line(fill(pattern, pieces));
  }
  std::string fresh() { return cat("%v", numNames++); }
  /// Adds an op with one result, and returns its name.
  std::string op(llvm::StringRef pattern, Pieces pieces = {}) {
    std::string name = fresh();
    line(name, " = ", fill(pattern, pieces));
    return name;
  }
  std::string constant(int64_t value, llvm::StringRef type = "index") {
    return op("arith.constant $0 : $1", {value, type});
  }

  std::string pick(std::initializer_list<const char *> list) {
    return random.oneOf(list);
  }
  /// Favours the last few, so that values form chains.
  template <typename T>
  T recent(const std::vector<T> &names) {
    auto last = static_cast<int64_t>(names.size()) - 1;
    int64_t reach = random.chance(65) ? std::min<int64_t>(last, 2) : last;
    return names[last - random.between(0, reach)];
  }
  std::string index(int64_t low, int64_t high) {
    return constant(random.between(low, high));
  }
  std::string clamp(const std::string &value, int64_t low, int64_t high,
                    llvm::StringRef type = "index") {
    return op(
        "arith.minsi $0, $1 : $2",
        {op("arith.maxsi $0, $1 : $2", {value, constant(low, type), type}),
         constant(high, type), type});
  }
  std::string predicate() {
    return pick(
        {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
  }

  /// Makes `value` part of the program's behavior.
  void see(const std::string &value, const std::string &type = "index") {
    seenTypes.insert(type);
    line("func.call @\"see $1\"($0) : ($1) -> ()", {value, type});
  }
  /// Sees a comparison or a clamp, which a wrong fact would decide wrongly.
  void probe(const std::string &lhs, const std::string &rhs,
             const std::string &type = "index") {
    if (random.chance(60))
      see(op("arith.cmpi $0, $1, $2 : $3", {predicate(), lhs, rhs, type}),
          "i1");
    else if (type == "index" && random.chance(50))
      see(op("affine.$0 affine_map<(a, b) -> (a, b)>($1, $2)",
             {pick({"min", "max"}), lhs, rhs}));
    else
      see(op("arith.$0 $1, $2 : $3",
             {pick({"minsi", "maxsi", "minui", "maxui"}), lhs, rhs, type}),
          type);
  }

  /// The program, with the declarations that `see` needs.
  std::string finish() {
    for (const std::string &type : seenTypes)
      line("func.func private @\"see $0\"($0)", {type});
    return text;
  }

  Random &random;
  const ProgramOptions options;

protected:
  std::string text;
  std::set<std::string> seenTypes;
  unsigned numNames = 0;
};

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_INTERNAL_TEXTWRITER_H
