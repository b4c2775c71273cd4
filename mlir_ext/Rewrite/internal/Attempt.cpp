//===- Attempt.cpp - One attempt at a rewrite -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Attempt.h"

#include "mlir_ext/Support/Printing.h"

namespace mlir::ext::detail {

std::string Rewrite::getName() const {
  if (kind == Kind::Pattern)
    return "pattern " + getPatternName(*static_cast<const Pattern *>(source));
  std::string op =
      OperationName::getFromOpaquePointer(source).getStringRef().str();
  switch (kind) {
  case Kind::Fold:
    return "fold of " + op;
  case Kind::Erasure:
    return "erasure of dead " + op;
  case Kind::Constant:
    return "placement of " + op;
  default:
    return "simplification of a region of " + op;
  }
}

} // namespace mlir::ext::detail
