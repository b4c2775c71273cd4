//===- Printing.h - Ops in messages -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_PRINTING_H
#define MLIR_EXT_SUPPORT_PRINTING_H

#include "mlir/IR/PatternMatch.h"

#include <string>

namespace mlir::ext::detail {

/// `op` on one line, without its regions.
inline std::string printBriefly(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags()
                    .useLocalScope()
                    .skipRegions()
                    .elideLargeElementsAttrs());
  return StringRef(text).rtrim().str();
}

inline std::string getPatternName(const Pattern &pattern) {
  if (!pattern.getDebugName().empty())
    return pattern.getDebugName().str();
  std::optional<OperationName> root = pattern.getRootKind();
  return "without a name, on " + (root ? root->getStringRef().str() : "any op");
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_PRINTING_H
