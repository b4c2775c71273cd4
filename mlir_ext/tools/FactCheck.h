//===- FactCheck.h - Finds the range fact that a run belies -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_FACTCHECK_H
#define MLIR_EXT_TOOLS_FACTCHECK_H

#include "mlir_ext/Validate/Check/PipelineCheck.h"

namespace mlir::ext::detail {

/// A rewrite that trusts a wrong fact is not at fault itself. So this asks the
/// prover about each state of the run. If it calls one impossible, the op that
/// has led there takes the blame in `finding`.
void blameWrongFact(Replay replay, Finding &finding);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_TOOLS_FACTCHECK_H
