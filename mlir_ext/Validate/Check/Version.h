//===- Version.h - One state of a function, ready to be run -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_VERSION_H
#define MLIR_EXT_VALIDATE_CHECK_VERSION_H

#include "mlir_ext/Validate/Interpreter/RunState.h"

namespace mlir::ext::detail {

/// The original function, or what a pass has made of it.
struct Version {
  Version(Program &program, Operation *function, const Outside &outside);

  /// With the settings that make a run one of this version.
  RunOptions getRunOptions(int64_t maxSteps) const;

  Program &program;
  Operation *function;
  const Outside &outside;
  /// The function, and what it may reach.
  SmallVector<Operation *> reachable;
  /// From the original's type to this one's.
  SmallVector<Binding> bindings;
  /// The number of the pass that has left it, or 0 for the original.
  uint64_t pass = 0;
  /// The version before this one leaks on some input, or may.
  bool followsLeaks = false;
  /// It has more allocations than it has ways to free or return them.
  bool mayLeak = false;
  bool usesTensors = false;
  /// It has branches between blocks, or a loop without a trip count.
  bool mayNotEnd = false;
  /// It has a loop whose iterations are said to be independent.
  bool hasParallelLoop = false;
  llvm::StringSet<> unregisteredOps;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_VERSION_H
