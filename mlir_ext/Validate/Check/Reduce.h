//===- Reduce.h - Cuts a program down to its fault --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_REDUCE_H
#define MLIR_EXT_VALIDATE_CHECK_REDUCE_H

#include "mlir_ext/Validate/Check/PipelineCheck.h"

namespace mlir::ext::detail {

struct ReduceLimits {
  /// How many programs to try, and for how long.
  unsigned maxTries = 2000;
  unsigned seconds = 40;
};

struct Reduction {
  std::string program;
  Finding finding;
};

/// A small program on which `passes` have a fault of the same kind as on
/// `program`. Nothing if they have none there. The context must have no
/// threads.
std::optional<Reduction> reduceProgram(StringRef program, PassManager &passes,
                                       PipelineOptions options,
                                       ReduceLimits limits = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REDUCE_H
