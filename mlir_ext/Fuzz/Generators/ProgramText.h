//===- ProgramText.h - Writes IR line by line -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_GENERATORS_PROGRAMTEXT_H
#define MLIR_EXT_FUZZ_GENERATORS_PROGRAMTEXT_H

#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace mlir::ext::test {

template <typename... Arguments>
std::string text(const char *pattern, const Arguments &...arguments) {
  return llvm::formatv(/*Validate=*/false, pattern, arguments...);
}

class ProgramText {
public:
  std::string fresh() { return "%v" + std::to_string(numNames++); }
  void add(const std::string &line) { program += line + "\n"; }
  /// Adds an op with one result, and returns its name.
  std::string define(const std::string &op) {
    std::string name = fresh();
    add(name + " = " + op);
    return name;
  }
  std::string constant(int64_t value, const char *type = "index") {
    return define(text("arith.constant {0} : {1}", value, type));
  }

  std::string program;

private:
  unsigned numNames = 0;
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_FUZZ_GENERATORS_PROGRAMTEXT_H
