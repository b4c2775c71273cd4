//===- Sweeper.h - Iterating an extent to a fixpoint ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_SWEEPER_H
#define MLIR_EXT_REWRITE_INTERNAL_SWEEPER_H

#include "mlir_ext/Rewrite/internal/ConstantPool.h"
#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

/// Runs upstream's iterations: place constants, drain the worklist, simplify
/// regions. After the first, an iteration visits only the suspects, and the
/// other ops only if those yield nothing. So each change still falls into the
/// iteration in which upstream makes it, which decides where constants go.
class Sweeper {
public:
  explicit Sweeper(Engine &engine) : engine(engine), constants(engine) {}

  /// Returns whether `target` converged. The engine must have been started.
  /// With `runUnit`, units are not entered but handed to it.
  bool converge(const Extent &target,
                function_ref<bool(Operation *)> runUnit = nullptr);

private:
  class Seeder;

  /// Returns false if ops were left unvisited.
  bool iterate(bool visitsAll);
  void cleanUpRegions(bool mayBeStale);
  bool isGone() const;
  bool returnsToEarlierState(int64_t iteration);

  template <typename Enter, typename Leave>
  void walkTarget(Enter &&enter, Leave &&leave);

  Engine &engine;
  ConstantPool constants;
  Extent target;
  function_ref<bool(Operation *)> runUnit;
  /// The suspects of the previous iteration.
  Worklist chosen;
  /// The ops that only the confirming sweep visits.
  SmallVector<Operation *, 0> others;
  SmallVector<Region *> regionsToCleanUp;
  uint64_t earlierState = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_SWEEPER_H
