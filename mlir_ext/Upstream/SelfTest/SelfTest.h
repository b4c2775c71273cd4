//===- SelfTest.h - Tries the accelerators on this MLIR ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_SELFTEST_SELFTEST_H
#define MLIR_EXT_UPSTREAM_SELFTEST_SELFTEST_H

#include "mlir_ext/Upstream/TableList.h"

namespace mlir::ext::detail {

/// The dialects, interfaces and passes that the accelerators are about. They
/// are few, so that a user of LLVM's overlay need not build all of MLIR.
void setUpSelfTest(DialectRegistry &registry);

/// What the trials of one accelerator on one hook have shown.
struct HookEvidence {
  SelfTestResult result = SelfTestResult::Untested;
  /// How often a prediction skipped an op, or a shortcut gave a result.
  unsigned numUses = 0;
  /// A program that contradicts it.
  std::string counterexample;
};

/// Holds each accelerator in `tables` against the hooks in `context`, which has
/// no threads. The evidence is in the order of `getAcceleratedHooks`, and the
/// same on each run. `editPatterns` may change upstream's patterns before the
/// predictions meet them.
std::vector<HookEvidence>
runSelfTest(Tables &tables, MLIRContext &context,
            function_ref<void(RewritePatternSet &)> editPatterns = nullptr);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_SELFTEST_SELFTEST_H
