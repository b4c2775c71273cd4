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

/// Converges the units in an extent, in the place of the engine that sweeps it.
class UnitDelegate {
public:
  virtual ~UnitDelegate() = default;
  virtual void startIteration() = 0;
  /// Returns false if the engine should visit `op` itself.
  virtual bool run(Operation *op) = 0;
};

/// Runs upstream's iterations: place constants, drain the worklist, simplify
/// regions. Upstream visits every op in each. We do so in the first; a later
/// one visits the deferred ops, and only if that changes nothing does it
/// confirm the fixpoint by visiting the rest, but for the `CleanNests`.
/// Constants are placed between the same rewrites as upstream's, and so end up
/// in the same order.
class Sweeper {
public:
  explicit Sweeper(Engine &engine)
      : engine(engine), scheduler(engine.getScheduler()), constants(engine) {}

  /// Returns whether `target` converged. The engine must have been started.
  /// With a delegate, units are not entered but handed to it.
  bool converge(const Extent &target, UnitDelegate *units = nullptr);

private:
  class Seeder;

  /// Returns false if ops were left unvisited.
  bool iterate(bool visitsAll);
  void drain();
  void cleanUpRegions(bool mayBeStale);
  void forEachRegionToCleanUp(function_ref<void(Region &)> callback);
  bool isTargetErased() const { return !scheduler.getExtent().hasRoot(); }

  template <typename Enter, typename Leave>
  void walkTarget(Enter &&enter, Leave &&leave);

  Engine &engine;
  Scheduler &scheduler;
  ConstantPool constants;
  Extent target;
  UnitDelegate *units = nullptr;
  std::optional<uint64_t> rewritesAtLastCleanUp;
  Worklist lastDeferred;
  /// The ops that only the confirming sweep visits.
  SmallVector<Operation *, 0> unaffectedOps;
  /// Outer regions come before those in them.
  SmallVector<Region *> regionsToCleanUp;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_SWEEPER_H
