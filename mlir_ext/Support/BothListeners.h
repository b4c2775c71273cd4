//===- BothListeners.h - Two listeners on one rewriter ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_BOTHLISTENERS_H
#define MLIR_EXT_SUPPORT_BOTHLISTENERS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// Tells `outer`, which may be null, of everything, and `cache` of the IR that
/// is inserted, moved or erased.
class BothListeners : public RewriterBase::ForwardingListener {
public:
  BothListeners(RewriterBase::Listener *outer, RewriterBase::Listener &cache)
      : ForwardingListener(outer), cache(cache) {}

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    ForwardingListener::notifyOperationInserted(op, previous);
    cache.notifyOperationInserted(op, previous);
  }
  void notifyOperationErased(Operation *op) override {
    ForwardingListener::notifyOperationErased(op);
    cache.notifyOperationErased(op);
  }
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator position) override {
    ForwardingListener::notifyBlockInserted(block, previous, position);
    cache.notifyBlockInserted(block, previous, position);
  }
  void notifyBlockErased(Block *block) override {
    ForwardingListener::notifyBlockErased(block);
    cache.notifyBlockErased(block);
  }

private:
  RewriterBase::Listener &cache;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_BOTHLISTENERS_H
