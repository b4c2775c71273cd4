//===- BugReport.h - A correction as a report for upstream ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_BUGREPORT_H
#define MLIR_EXT_TOOLS_BUGREPORT_H

#include "mlir_ext/tools/RowCheck.h"

namespace mlir::ext::detail {

/// Prints, in Markdown, what a person needs to report the fault behind `rows`,
/// which are corrections with one input. Fails with a message, and prints
/// nothing, unless this MLIR shows the fault.
LogicalResult printBugReport(ArrayRef<const Row *> rows,
                             const RowChecker &checker, raw_ostream &os);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_TOOLS_BUGREPORT_H
