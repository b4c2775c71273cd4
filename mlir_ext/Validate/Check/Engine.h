//===- Engine.h - What the checks ask of native code ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_ENGINE_H
#define MLIR_EXT_VALIDATE_CHECK_ENGINE_H

#include "mlir_ext/Validate/Check/Version.h"

namespace mlir::ext {
namespace detail {

struct NativeJob {
  const Version &version;
  ArrayRef<Input> inputs;
  /// For each input, the original's outcome. Empty for the original.
  ArrayRef<const Outcome *> expected;
  unsigned timeout;
  /// Takes another way through upstream's lowerings, optimizes nothing, and
  /// fills fresh memory with other bytes.
  bool isSecondOpinion = false;
  /// Adds upstream's checks of bounds and shapes.
  bool checksAccesses = false;
  /// Runs the iterations of parallel loops backwards.
  bool isReversed = false;
  /// If not null, it gets the blocks that ran.
  Trace *trace = nullptr;
  /// A block that is not watched is taken to run when the op around it does.
  function_ref<bool(Block *)> isWatched = nullptr;
};

} // namespace detail

/// Compiles a function and runs it. Native.h has the one that there is.
class NativeEngine {
public:
  virtual ~NativeEngine() = default;
  /// One outcome for each input. That of a crash is undefined.
  virtual std::vector<detail::Outcome>
  run(const detail::NativeJob &job) const = 0;
};

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_CHECK_ENGINE_H
