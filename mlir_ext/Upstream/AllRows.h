//===- AllRows.h - The whole table ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_ALLROWS_H
#define MLIR_EXT_UPSTREAM_ALLROWS_H

#include "mlir_ext/Upstream/Table.h"

#include <array>

namespace mlir::ext::detail {

inline auto getAllRows() {
  return std::array{&getAffineRows(), &getArithRows(), &getSCFRows()};
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_ALLROWS_H
