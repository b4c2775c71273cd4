//===- Utf8.h - Any bytes as text for JSON ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_UTF8_H
#define MLIR_EXT_SUPPORT_UTF8_H

#include "llvm/Support/JSON.h"

#include <string>

namespace mlir::ext::detail {

/// JSON holds only UTF-8, and a name or a path may be any bytes.
inline std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_UTF8_H
