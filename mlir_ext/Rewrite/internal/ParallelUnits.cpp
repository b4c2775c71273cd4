//===- ParallelUnits.cpp - Converging functions at once -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/ParallelUnits.h"

#include "mlir_ext/Rewrite/internal/Sweeper.h"
#include "mlir_ext/Support/SymbolGraph.h"

#include "mlir/IR/Threading.h"

#include <mutex>

namespace mlir::ext::detail {

namespace {

struct Worker {
  explicit Worker(Engine &main)
      : table(main.getTable().getPatterns(), main.getConfig(), main.getRules()),
        engine(main, &table), sweeper(engine) {}

  OpTable table;
  Engine engine;
  Sweeper sweeper;
  SymbolScanner symbols;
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
    if (main.needsOneThread())
      llvm::for_each(llvm::seq(count), runOnWorker);
    else
      parallelFor(main.getContext(), 0, count, runOnWorker);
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

static SmallVector<SmallVector<Operation *>>
schedule(WorkerPool &pool, ArrayRef<Operation *> units) {
  SmallVector<SmallVector<StringAttr, 0>> usedNames(units.size());
  SmallVector<char> needsOneThread(units.size());
  pool.forEach(units.size(), [&](Worker &worker, size_t index) {
    usedNames[index] =
        worker.symbols.getUsedNames(units[index], [&](Operation *user) {
          // A pattern on such an op may well edit the symbol or its table.
          if (!worker.table.get(user).patterns.empty() || worker.table.hasPdl())
            needsOneThread[index] = true;
        });
  });

  SymbolGraph graph;
  DenseSet<Operation *> excluded;
  for (auto [index, unit] : llvm::enumerate(units)) {
    graph.add(unit, std::move(usedNames[index]));
    if (needsOneThread[index])
      excluded.insert(unit);
  }
  return graph.sortIntoWaves(
      [&](Operation *unit) { return excluded.contains(unit); });
}

SmallVector<UnitOutcome> convergeInParallel(Engine &engine,
                                            ArrayRef<Operation *> units) {
  WorkerPool pool(engine);
  SmallVector<UnitOutcome> outcomes;
  for (ArrayRef<Operation *> wave : schedule(pool, units)) {
    size_t first = outcomes.size();
    outcomes.resize(first + wave.size());
    pool.forEach(wave.size(), [&](Worker &worker, size_t index) {
      RunSetup setup{Extent::inside(wave[index])};
      setup.isSpeculative = true;
      worker.engine.start(setup);
      bool converged = worker.sweeper.converge(setup.extent);
      outcomes[first + index] = {
          wave[index],
          {converged, worker.engine.getOutcome().changed},
          /*isFinal=*/!worker.engine.getWatchdog().isHalted()};
    });
  }
  return outcomes;
}

} // namespace mlir::ext::detail
