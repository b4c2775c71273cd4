//===- RowInputs.cpp - The inputs of the rows -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/RowInputs.h"

namespace mlir::ext::detail {

const std::map<StringRef, StringRef> &getRowInputs() {
  static const std::map<StringRef, StringRef> inputs = {
#include "mlir_ext/Upstream/RowInputFiles.inc"
  };
  return inputs;
}

} // namespace mlir::ext::detail
