//===- ParallelUnits.cpp - Converging functions at once -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/ParallelUnits.h"

#include "mlir_ext/Rewrite/internal/Sweeper.h"
#include "mlir_ext/Rewrite/internal/Units.h"

#include "mlir/IR/Threading.h"

#include <mutex>

namespace mlir::ext::detail {

/// If every function grows without end, each must not use up the whole limit.
/// One that needs more goes on alone, where passing the limit ends the run.
static constexpr uint64_t kWorkLimitInParallel = 4096;

namespace {

struct Worker {
  explicit Worker(Engine &main)
      : table(main.table.getPatterns()),
        engine(main.rewriter.getContext(), table, main.config),
        sweeper(engine) {}

  OpTable table;
  Engine engine;
  Sweeper sweeper;
};

class WorkerPool {
public:
  explicit WorkerPool(Engine &main) : main(main) {}

  void forEach(size_t count, function_ref<void(Worker &, size_t)> task) {
    auto runOnWorker = [&](size_t index) {
      std::unique_ptr<Worker> worker = acquire();
      task(*worker, index);
      std::scoped_lock lock(mutex);
      idle.push_back(std::move(worker));
    };
    // Listeners and action handlers expect one event at a time, in one order.
    MLIRContext *context = main.rewriter.getContext();
    if (main.config.greedy.getListener() || context->hasActionHandler())
      llvm::for_each(llvm::seq(count), runOnWorker);
    else
      parallelFor(context, 0, count, runOnWorker);
  }

private:
  std::unique_ptr<Worker> acquire() {
    std::scoped_lock lock(mutex);
    return idle.empty() ? std::make_unique<Worker>(main) : idle.pop_back_val();
  }

  Engine &main;
  std::mutex mutex;
  SmallVector<std::unique_ptr<Worker>> idle;
};

} // namespace

static SmallVector<SmallVector<unsigned>>
schedule(WorkerPool &pool, ArrayRef<Operation *> units) {
  SmallVector<SmallVector<SymbolRefAttr, 0>> symbols(units.size());
  SmallVector<char> needsOneThread(units.size());
  pool.forEach(units.size(), [&](Worker &worker, size_t index) {
    forEachSymbolUse(units[index], [&](Operation *user, SymbolRefAttr symbol) {
      symbols[index].push_back(symbol);
      // A pattern on such an op may well edit the symbol or its table.
      if (!worker.table.get(user).patterns.empty() || worker.table.hasPdl())
        needsOneThread[index] = true;
    });
  });

  DenseMap<Operation *, unsigned> indices;
  for (auto [index, unit] : llvm::enumerate(units))
    indices[unit] = index;
  SymbolTableCollection tables;
  SmallVector<SmallVector<unsigned>> targets(units.size());
  for (auto [index, unit] : llvm::enumerate(units))
    for (SymbolRefAttr symbol : symbols[index])
      if (auto it = indices.find(tables.lookupNearestSymbolFrom(unit, symbol));
          it != indices.end())
        targets[index].push_back(it->second);
  return sortIntoWaves(targets, needsOneThread);
}

SmallVector<UnitOutcome> convergeInParallel(Engine &engine,
                                            ArrayRef<Operation *> units) {
  WorkerPool pool(engine);
  SmallVector<UnitOutcome> outcomes;
  for (ArrayRef<unsigned> wave : schedule(pool, units)) {
    size_t first = outcomes.size();
    outcomes.resize(first + wave.size());
    pool.forEach(wave.size(), [&](Worker &worker, size_t index) {
      RunRules rules;
      rules.extent.op = units[wave[index]];
      rules.followsNeighbours = true;
      rules.quietWorkLimit =
          std::min(kWorkLimitInParallel, engine.config.workLimit);
      worker.engine.start(rules);
      bool converged = worker.sweeper.converge(rules.extent);
      outcomes[first + index] = {
          rules.extent.op,
          {converged, worker.engine.getOutcome().changed},
          /*isFinal=*/!worker.engine.isHalted()};
    });
  }
  return outcomes;
}

} // namespace mlir::ext::detail
