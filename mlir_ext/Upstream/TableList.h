//===- TableList.h - The tables, before the self-test -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TABLELIST_H
#define MLIR_EXT_UPSTREAM_TABLELIST_H

#include "mlir_ext/Upstream/Row.h"

namespace mlir::ext::detail {

/// Each table with the name of the function that makes it.
using Tables = std::vector<std::pair<StringRef, Table>>;

/// They are not indexed yet, and no accelerator is in force.
Tables makeTables();

struct AcceleratedHook {
  Table *table;
  Row *row;
  Hook *hook;
};

/// Each hook of each prediction and shortcut, in a fixed order.
std::vector<AcceleratedHook> getAcceleratedHooks(Tables &tables);

/// The canonicalization patterns of the loaded dialects, as they are. If any
/// `dialects` are named, only theirs.
void populateUpstreamPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TABLELIST_H
