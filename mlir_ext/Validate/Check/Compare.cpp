//===- Compare.cpp - Executes IR before and after -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Compare.h"

#include "mlir_ext/Validate/Check/Baseline.h"

namespace mlir::ext {

std::vector<Verdict> compareFunctions(Operation *before, Operation *after,
                                      const CompareOptions &options) {
  detail::Baseline baseline(before, options);
  baseline.compare(after, after);
  return baseline.getVerdicts();
}

} // namespace mlir::ext
