//===- SourceTable.h - The fact sources of a dialect ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_SOURCETABLE_H
#define MLIR_EXT_RANGE_INTERNAL_SOURCETABLE_H

#include "mlir_ext/Range/RangeFacts.h"

namespace mlir::ext::detail {

/// The sources that are attached for ops called `name`.
ArrayRef<std::pair<TypeID, RangeSource>> findRangeSources(OperationName name);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_SOURCETABLE_H
