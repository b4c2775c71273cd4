//===- RewriteAction.h - A rewrite as an MLIR action ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_REWRITEACTION_H
#define MLIR_EXT_REWRITE_REWRITEACTION_H

#include "mlir/IR/Action.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::ext {

/// One attempt by a driver to match, fold or erase an op, to place a constant,
/// or to simplify a region. A skipped attempt counts as one that failed.
class RewriteAction : public tracing::ActionImpl<RewriteAction> {
public:
  static constexpr StringLiteral tag = "ext-rewrite";

  RewriteAction(ArrayRef<IRUnit> units, StringRef name,
                const bool *succeeded = nullptr)
      : ActionImpl(units), name(name), succeeded(succeeded) {}

  /// Such as "pattern FoldTranspose" or "fold of arith.addi".
  StringRef getName() const { return name; }

  /// Whether the attempt has run, and has changed the IR.
  bool hasSucceeded() const { return succeeded && *succeeded; }

  void print(raw_ostream &os) const override {
    os << "`" << tag << "` " << name;
  }

private:
  StringRef name;
  const bool *succeeded;
};

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_REWRITEACTION_H
