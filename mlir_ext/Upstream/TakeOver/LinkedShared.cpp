//===- LinkedShared.cpp - For a shared MLIR alone -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/Linked.h"

#include "llvm/Config/llvm-config.h"

// LLVM's Bazel build has no shared MLIR, and does not define this.
#ifdef LLVM_BUILD_LLVM_DYLIB
namespace mlir::ext::linked {
using detail::OwnedPass;
MLIR_EXT_LONE_ENTRIES(MLIR_EXT_INTERPOSE)
} // namespace mlir::ext::linked
#endif
