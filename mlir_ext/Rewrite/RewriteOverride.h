//===- RewriteOverride.h - Changing how an op is rewritten ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_REWRITEOVERRIDE_H
#define MLIR_EXT_REWRITE_REWRITEOVERRIDE_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/PatternMatch.h"

#include <functional>
#include <memory>

namespace mlir::ext {
namespace detail {
class OpTable;
} // namespace detail

/// Takes the place of one kind of op's folder in our drivers, and can keep
/// patterns off some ops of that kind. A driver makes one for each thread, so
/// it may cache what follows from attributes and types, but nothing about ops.
///
/// An op can have several overrides. A pattern then runs only where all their
/// guards allow it, and each `fold` hands on to the next. Yours come before
/// those of mlir_ext, and the op's own folder comes last.
class OpRewriteOverride {
public:
  virtual ~OpRewriteOverride();

  /// Has the contract of `Operation::fold`. By default it hands on to the next
  /// override, so call this, not `op->fold`, for the ops that you leave as they
  /// are.
  virtual LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                             SmallVectorImpl<OpFoldResult> &results);

  /// Returns false for an op that is to be skipped.
  using Guard = std::function<bool(Operation *)>;

  /// Keeps `pattern` off the ops on which it would be wrong, unless it is null.
  /// Asked once for each pattern.
  virtual Guard getGuard(const Pattern & /*pattern*/) { return nullptr; }

  /// Saves the time of `pattern` on the ops on which it is sure to fail, unless
  /// it is null. `DriverConfig::checkPredictions` tests that it would.
  virtual Guard getPrediction(const Pattern & /*pattern*/) { return nullptr; }

  /// The same for `fold`. Only an op's first override is asked.
  virtual Guard getFoldPrediction() { return nullptr; }

private:
  friend class detail::OpTable;
  OpRewriteOverride *nextOverride = nullptr;
};

using OverrideFactory =
    std::function<std::unique_ptr<OpRewriteOverride>(OperationName)>;

/// Gives the ops called `opName`, a string that outlives the context, one more
/// override. Of several with the same op and `name`, only the first counts.
void addRewriteOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, OverrideFactory create);

/// Says that the folders of the op or the dialect called `name`, a string that
/// outlives the context, look out for `ub.poison`. Our drivers tell any other
/// folder that such an operand is unknown.
void addPoisonFolding(DialectRegistry &registry, StringRef name);

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_REWRITEOVERRIDE_H
