//===- Lowering.h - Takes a function to the LLVM dialect --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_NATIVE_LOWERING_H
#define MLIR_EXT_VALIDATE_NATIVE_LOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir_ext/Validate/Check/Engine.h"
#include "llvm/Support/Error.h"

namespace mlir::ext::detail {

/// The name of the function through which lowered code makes each call that
/// leaves it. It gets the number of the callee, and a struct of the arguments
/// and the result.
inline constexpr StringLiteral kCallHost = "mlir_ext_call_host";

/// The function of a job, and what it may reach, in the LLVM dialect. It has a
/// context of its own, as the job's is in the middle of a pass.
struct LoweredModule {
  struct BlockCounts {
    /// Of the block, and of the op around it.
    uint64_t runs = 0;
    uint64_t entries = 0;
  };
  struct ExternalFunction {
    std::string name;
    FunctionType type;
    Type frame;
  };

  llvm::Error lower(const NativeJob &job);

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  FunctionType type;
  std::vector<ExternalFunction> externals;
  /// The code counts into these. The keys are blocks of the job's version.
  std::map<Block *, BlockCounts> counts;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_NATIVE_LOWERING_H
