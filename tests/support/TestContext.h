//===- TestContext.h - A context that collects diagnostics -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_TESTCONTEXT_H
#define MLIR_EXT_TESTS_SUPPORT_TESTCONTEXT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

#include <string>

namespace mlir::ext::test {

using Module = OwningOpRef<ModuleOp>;

/// Knows every upstream dialect, and nothing of ours unless `extend` adds it.
/// It starts with one thread.
class TestContext : public MLIRContext {
public:
  explicit TestContext(function_ref<void(DialectRegistry &)> extend = nullptr);

  /// These exit, with the diagnostics, on bad input.
  Module parse(StringRef text);
  Module parseFile(StringRef path);

  /// The first program from `write` that verifies.
  std::string drawValid(function_ref<std::string()> write);

  /// Runs registered passes, such as "cse, canonicalize", and verifies.
  LogicalResult runPasses(ModuleOp module, StringRef pipeline);
  /// Those of upstream, for the loaded dialects.
  RewritePatternSet getCanonicalizationPatterns();

  /// Each with its notes, one to a line.
  std::string diagnostics;
};

std::string print(Operation *op);
SmallVector<Operation *> findOps(Operation *root, StringRef name);
inline size_t countOps(Operation *root, StringRef name) {
  return findOps(root, name).size();
}

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_TESTCONTEXT_H
