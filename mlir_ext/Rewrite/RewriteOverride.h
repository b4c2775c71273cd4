//===- RewriteOverride.h - Replacing an op's folder -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_REWRITEOVERRIDE_H
#define MLIR_EXT_REWRITE_REWRITEOVERRIDE_H

#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/PatternMatch.h"

#include <memory>

namespace mlir::ext {

/// Takes the place of one kind of op's folder in our drivers, and can keep
/// patterns off some ops of that kind. A driver makes one for each thread, so
/// it may cache what follows from attributes and types, but nothing about ops.
class OpRewriteOverride {
public:
  virtual ~OpRewriteOverride();

  /// Has the contract of `Operation::fold`, which it calls by default.
  virtual LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                             SmallVectorImpl<OpFoldResult> &results);

  /// Returns false for an op on which a pattern would be wrong, or would fail.
  using Guard = std::function<bool(Operation *)>;

  /// The guard of `pattern`, or null. Asked once for each pattern.
  virtual Guard getGuard(const Pattern & /*pattern*/) { return nullptr; }
};

/// Attach this to a dialect, through a `DialectRegistry` extension, to override
/// how our drivers treat its ops.
class DialectRewriteOverrideInterface
    : public DialectInterface::Base<DialectRewriteOverrideInterface> {
public:
  explicit DialectRewriteOverrideInterface(Dialect *dialect) : Base(dialect) {}

  /// The override for ops called `name`, or null.
  virtual std::unique_ptr<OpRewriteOverride>
  createOverride(OperationName name) const = 0;
};

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_REWRITEOVERRIDE_H
