//===- PassWatch.h - Which pass is running ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_PASSWATCH_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_PASSWATCH_H

#include "mlir_ext/Upstream/TakeOver/PipelineProfile.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::ext::detail {

/// Follows the runs of `passes` from now on, and times them for `profile`
/// unless that is null. A second call does nothing.
void watchPasses(PassManager &passes, PipelineProfile *profile);

/// The innermost watched pass on this thread.
StringRef getRunningPass();
bool isPassRunning();

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_PASSWATCH_H
