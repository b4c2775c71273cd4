//===- PipelineCheck.h - Finds the first wrong pass and rewrite -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_PIPELINECHECK_H
#define MLIR_EXT_VALIDATE_CHECK_PIPELINECHECK_H

#include "mlir_ext/Validate/Check/Report.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir_ext/Validate/Machine.h"

namespace mlir::ext::detail {

/// Calls its argument before each op of a run that goes wrong later, with the
/// values that exist.
using Replay =
    function_ref<void(function_ref<void(Operation *, const ValueTable &)>)>;

struct PipelineOptions {
  CompareOptions compare;
  /// Checks after each rewrite of our drivers, and not only after each pass.
  bool eachRewrite = false;
  /// The seconds after which a pass is taken to hang, or 0.
  unsigned timeout = 60;
  /// Puts the text of the input into the report.
  bool keepsProgram = false;
  /// Called every second with the passes and rewrites that have run.
  std::function<void(uint64_t numPasses, uint64_t numRewrites)> tick;
  /// Fills in `Finding::passInput` and `passAlone`.
  bool isolatesPass = false;
  /// May find a deeper cause for a difference, in the IR just before the
  /// rewrite or the pass that is blamed.
  std::function<void(Replay, Finding &)> findCause = nullptr;
  /// It is a fault to cast a tensor to or from an encoding, where the input did
  /// not. That holds for a canonicalization, but not for a lowering.
  bool keepsEncodings = false;
};

/// Gives a module that verifies, or null. It gives the same one at each call.
using ModuleSource = function_ref<OwningOpRef<ModuleOp>()>;

/// Reads a pipeline as `--pass-pipeline` does. It fails with a message on
/// standard error.
LogicalResult parsePipeline(StringRef text, PassManager &passes);

/// Runs `passes` on the module of `source`, and checks the IR after each pass.
/// All of that happens in a child process, so the context must have no threads.
Report checkPipeline(ModuleSource source, PassManager &passes,
                     const PipelineOptions &options);

/// The same in this process, where a crash or a hang is no finding. `output`
/// gets what the passes leave.
Report checkPipelineInProcess(ModuleSource source, PassManager &passes,
                              const PipelineOptions &options,
                              OwningOpRef<ModuleOp> &output);

/// Compares the functions of two modules, in a child process too.
Report compareModules(ModuleOp before, ModuleOp after,
                      const PipelineOptions &options);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_PIPELINECHECK_H
