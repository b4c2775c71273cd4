//===- ConvergenceCache.h - What is known to be canonical -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_CONVERGENCECACHE_H
#define MLIR_EXT_PASSES_INTERNAL_CONVERGENCECACHE_H

#include "mlir_ext/Support/SymbolGraph.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

#include <memory>
#include <mutex>

namespace mlir::ext::detail {

/// Hashes of the IR under one root. They are taken from the IR itself, so no
/// edit can slip past them.
class Snapshot {
public:
  explicit Snapshot(Operation *root);

  /// Completes a snapshot that is to be stored, reusing what it can of
  /// `earlier`.
  void collectSymbolUses(const Snapshot *earlier);

  /// The functions that are as in `earlier`, as is all that they may read: the
  /// functions that they refer to, and every op outside functions.
  DenseSet<Operation *> findUnchanged(const Snapshot &earlier) const;

  size_t getNumUnits() const { return units.size(); }

private:
  struct Unit {
    uint64_t hash;
    StringAttr name;
  };

  bool holdsSame(Operation *op, const Unit &unit) const;

  bool rootIsUnit;
  uint64_t surroundings;
  DenseMap<Operation *, Unit> units;
  SymbolGraph symbols;
};

/// The snapshots that runs with the same patterns and options have converged
/// on. It lives as long as a pass in the context holds it.
class ConvergenceCache {
public:
  static void registerIn(DialectRegistry &registry);

  /// Null if the context lacks the extension.
  static std::shared_ptr<ConvergenceCache> get(MLIRContext *context,
                                               StringRef configuration);

  std::unique_ptr<Snapshot> take(Operation *root);
  void store(Operation *root, std::unique_ptr<Snapshot> snapshot);

private:
  std::mutex mutex;
  DenseMap<Operation *, std::unique_ptr<Snapshot>> snapshots;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_CONVERGENCECACHE_H
