//===- Tables.cpp - All corrections and accelerators ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Tables.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// Each table with the name of the function that makes it.
using Tables = std::vector<std::pair<StringRef, Table>>;

static Tables collectTables() {
  Tables tables;
#define ADD(make)                                                              \
  extern Table make();                                                         \
  tables.emplace_back(#make, make())
  ADD(correctAffine);
  ADD(correctAffineIndex);
  ADD(correctArith);
  ADD(correctControlFlow);
  ADD(correctFloat);
  ADD(correctGPU);
  ADD(correctIndex);
  ADD(correctLinalg);
  ADD(correctMemRef);
  ADD(correctSCF);
  ADD(correctTensor);
  ADD(correctTransfer);
  ADD(correctVector);

  // Folds run in this order, so a shortcut sees no op that a correction skips.
  ADD(accelerateAffine);
  ADD(accelerateArith);
  ADD(accelerateBufferization);
  ADD(accelerateControlFlow);
  ADD(accelerateGPU);
  ADD(accelerateLinalg);
  ADD(accelerateLLVM);
  ADD(accelerateMemRef);
  ADD(accelerateSCF);
  ADD(accelerateTensor);
  ADD(accelerateVector);
#undef ADD
  return tables;
}

static const Tables &getTables() {
  static const Tables tables = collectTables();
  return tables;
}

static BuiltinOverrideFactory getFactory(const Table &table) {
  return [&table](OperationName name, OverrideOptions options) {
    return table.createOverride(name, options);
  };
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
      addBuiltinOverride(registry, dialect, name, getFactory(table));
  }
}

std::vector<BuiltinOverrideFactory> getOverrideFactories() {
  std::vector<BuiltinOverrideFactory> factories;
  for (const auto &[name, table] : getTables())
    factories.push_back(getFactory(table));
  return factories;
}

void populateUpstreamPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects) {
  MLIRContext *context = patterns.getContext();
  for (Dialect *dialect : context->getLoadedDialects())
    if (dialects.empty() ||
        llvm::is_contained(dialects, dialect->getNamespace()))
      dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (dialects.empty() ||
        llvm::is_contained(dialects, name.getDialectNamespace()))
      name.getCanonicalizationPatterns(patterns, context);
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
