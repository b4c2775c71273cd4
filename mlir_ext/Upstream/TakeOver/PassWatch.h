//===- PassWatch.h - Which pass is running ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_PASSWATCH_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_PASSWATCH_H

#include "mlir_ext/Upstream/TakeOver/PipelineProfile.h"

namespace mlir {
class Pass;
class PassManager;
} // namespace mlir

namespace mlir::ext::detail {

/// Follows the runs of `passes` from now on, and times them for `profile`
/// unless that is null. A second call does nothing.
void watchPasses(PassManager &passes, PipelineProfile *profile);

/// The innermost watched pass on this thread, or null.
const Pass *findRunningPass();
/// Its name in a profile or a log.
StringRef getRunningPass();

/// For its lifetime, the thread's time goes to a line of its own in the
/// profile, and not to the running pass.
class TimedPart {
public:
  TimedPart(StringRef name, PipelineProfile &profile);
  ~TimedPart();

private:
  StringRef name;
  PipelineProfile &profile;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_PASSWATCH_H
