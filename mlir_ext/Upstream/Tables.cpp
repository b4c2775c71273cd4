//===- Tables.cpp - All corrections and accelerators ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Tables.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

static const Tables &getTables() {
  static const Tables tested = [] {
    // It is empty if the self-test could not run.
    std::vector<SelfTestResult> results = {
#include "mlir_ext/Upstream/SelfTestResults.inc"
    };
    Tables tables = makeTables();
    auto hooks = getAcceleratedHooks(tables);
    assert((results.empty() || results.size() == hooks.size()) &&
           "the self-test ran on these tables");
    for (auto [accelerated, result] : llvm::zip(hooks, results))
      accelerated.hook->selfTest = result;
    for (auto &[name, table] : tables)
      table.index();
    return tables;
  }();
  return tested;
}

std::vector<const Row *> getAllRows() {
  std::vector<const Row *> rows;
  for (const auto &[name, table] : getTables())
    for (const std::shared_ptr<Row> &row : table.rows)
      rows.push_back(row.get());
  return rows;
}

void registerAllRows(DialectRegistry &registry) {
  for (const auto &[name, table] : getTables()) {
    llvm::SmallSetVector<StringRef, 4> dialects;
    for (const std::shared_ptr<Row> &row : table.rows)
      for (const Hook &hook : row->hooks)
        dialects.insert(hook.op.split('.').first);
    for (StringRef dialect : dialects)
      addBuiltinOverride(registry, dialect, name, table.getFactory());
  }
}

std::vector<BuiltinOverrideFactory> getOverrideFactories() {
  std::vector<BuiltinOverrideFactory> factories;
  for (const auto &[name, table] : getTables())
    factories.push_back(table.getFactory());
  return factories;
}

void populateFallbackPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects) {
  for (const auto &[name, table] : getTables())
    if (table.addFallbackPatterns &&
        patterns.getContext()->getLoadedDialect(table.dialect) &&
        (dialects.empty() || llvm::is_contained(dialects, table.dialect)))
      table.addFallbackPatterns(patterns);
}

} // namespace mlir::ext::detail
