//===- TableList.cpp - The tables, before the self-test -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TableList.h"

namespace mlir::ext::detail {

Tables makeTables() {
  Tables tables;
#define ADD(make)                                                              \
  extern Table make();                                                         \
  tables.emplace_back(#make, make())
  ADD(correctAffine);
  ADD(correctAffineIndex);
  ADD(correctAMDGPU);
  ADD(correctArith);
  ADD(correctBufferization);
  ADD(correctComplex);
  ADD(correctControlFlow);
  ADD(correctDirectives);
  ADD(correctEmitC);
  ADD(correctFloat);
  ADD(correctGeneral);
  ADD(correctGPU);
  ADD(correctIndex);
  ADD(correctLinalg);
  ADD(correctLLVM);
  ADD(correctMemRef);
  ADD(correctMPI);
  ADD(correctQuant);
  ADD(correctSCF);
  ADD(correctShape);
  ADD(correctShard);
  ADD(correctSparseTensor);
  ADD(correctSPIRV);
  ADD(correctTensor);
  ADD(correctTosa);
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

std::vector<AcceleratedHook> getAcceleratedHooks(Tables &tables) {
  std::vector<AcceleratedHook> hooks;
  for (auto &[name, table] : tables)
    for (const std::shared_ptr<Row> &row : table.rows)
      if (row->kind != Row::Kind::Correction)
        for (Hook &hook : row->hooks)
          hooks.push_back({&table, row.get(), &hook});
  return hooks;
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

} // namespace mlir::ext::detail
