//===- HandleKeeper.h - Keeps a script's handles valid ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TRANSFORM_INTERNAL_HANDLEKEEPER_H
#define MLIR_EXT_TRANSFORM_INTERNAL_HANDLEKEEPER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::ext::detail {

/// Passes edits on to the transform dialect's own listener, except where that
/// would crash or lose a handle.
class HandleKeeper final : public RewriterBase::ForwardingListener,
                           private transform::TransformState::Extension {
public:
  HandleKeeper(transform::TransformRewriter &rewriter,
               transform::TransformState &state)
      : ForwardingListener(rewriter.getListener()), Extension(state) {}

  void notifyOperationReplaced(Operation *op, Operation *replacement) override {
    notifyOperationReplaced(op, replacement->getResults());
  }
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_TRANSFORM_INTERNAL_HANDLEKEEPER_H
