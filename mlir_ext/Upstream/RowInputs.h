//===- RowInputs.h - The inputs of the rows ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_ROWINPUTS_H
#define MLIR_EXT_UPSTREAM_ROWINPUTS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <map>

namespace mlir::ext::detail {

/// The text of each file in docs/examples/upstream, by its name without
/// `.mlir`.
const std::map<StringRef, StringRef> &getRowInputs();

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_ROWINPUTS_H
