//===- UnitRunner.h - Converges one function at a time ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_UNITRUNNER_H
#define MLIR_EXT_REWRITE_INTERNAL_UNITRUNNER_H

#include "mlir_ext/Rewrite/internal/Sweeper.h"
#include "mlir_ext/Support/SymbolGraph.h"

namespace mlir::ext::detail {

/// Converges each unit when the outer engine reaches it, while its ops are in
/// the cache, and again only if something that it may read has changed: an op
/// outside all units, or a unit that it refers to.
class UnitRunner final : public UnitDelegate {
public:
  UnitRunner(Engine &outer, Region &region) : outer(outer), region(region) {}

  /// Deals with the units that are known to be converged or can run in
  /// parallel.
  void prepare();

  void startIteration() override;
  bool run(Operation *op) override;

  DriverOutcome getOutcome() const { return total; }

private:
  /// The state of the rest of the IR when a unit last ran.
  struct Stamp {
    uint64_t numOuterEdits;
    /// The size of `changedNames`.
    size_t numUnitChanges;
    bool converged;
  };

  void record(Operation *unit, StringAttr name, const DriverOutcome &outcome);
  bool isCurrent(const Stamp &stamp) const {
    return stamp.numOuterEdits == outer.getScheduler().getNumEdits();
  }

  Engine &outer;
  Region &region;
  std::optional<Engine> engine;
  std::optional<Sweeper> sweeper;
  SymbolScanner symbols;
  /// A unit with a current stamp needs no run.
  DenseMap<Operation *, Stamp> stamps;
  /// The names of the units that changed, in the order in which they did.
  SmallVector<StringAttr, 0> changedNames;
  DriverOutcome total;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_UNITRUNNER_H
