//===- AllRows.h - The whole table ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_ALLROWS_H
#define MLIR_EXT_UPSTREAM_ALLROWS_H

#include "mlir_ext/Upstream/Table.h"

#include <array>

namespace mlir::ext::detail {

inline auto getAllRows() {
  return std::array{&getAffineRows(),
                    &getAffineIndexRows(),
                    &getArithRows(),
                    &getControlFlowRows(),
                    &getFloatRows(),
                    &getGPURows(),
                    &getIndexRows(),
                    &getLinalgRows(),
                    &getMemRefRows(),
                    &getSCFRows(),
                    &getTensorRows(),
                    &getTransferRows(),
                    &getVectorRows(),
                    &getAffinePredictions(),
                    &getAggregateShortcuts(),
                    &getArithPredictions(),
                    &getBufferizationPredictions(),
                    &getControlFlowPredictions(),
                    &getGPUPredictions(),
                    &getLLVMPredictions(),
                    &getLinalgPredictions(),
                    &getMemRefPredictions(),
                    &getSCFPredictions(),
                    &getTensorPredictions(),
                    &getVectorPredictions()};
}

/// Ours that simplify the ops that rows skip, for the dialects that
/// `populateUpstreamPatterns` covers.
inline void populateCompanionPatterns(RewritePatternSet &patterns,
                                      ArrayRef<std::string> dialects = {}) {
  for (const DialectRows *table : getAllRows())
    if (table->addPatterns &&
        patterns.getContext()->getLoadedDialect(table->dialect) &&
        (dialects.empty() || llvm::is_contained(dialects, table->dialect)))
      table->addPatterns(patterns);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_ALLROWS_H
