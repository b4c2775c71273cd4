//===- CleanNests.h - What a later sweep can pass over ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_CLEANNESTS_H
#define MLIR_EXT_REWRITE_INTERNAL_CLEANNESTS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// The nests of a function that a later sweep need not enter. A nest is an op
/// with regions that stands directly in the function:
///
///   func.func @f() {
///     affine.for ... { A }    clean: all its ops were visited in vain
///     affine.for ... { B }    dirty: an op in it was edited or deferred
///   }
///
/// Preconditions and our own predictions read only the nest and what would have
/// its ops deferred, so on A they would say the same again. A pattern or folder
/// is opaque, and may read anything. So the confirming sweep still visits the
/// ops of A on which one had to be called.
class CleanNests {
public:
  /// A nest that is this deep is never clean, which keeps a search short.
  static constexpr unsigned kMaxDepth = 32;

  void clear() {
    nests.clear();
    opaqueVisits.clear();
    holder = nullptr;
    forgetLastSearch();
  }

  /// Call when all ops in `nest` are about to be visited.
  void add(Operation *nest) {
    assert((!holder || holder == nest->getParentOp()) &&
           "nests are of one function");
    holder = nest->getParentOp();
    nests.insert(nest);
  }
  bool contains(Operation *op) const { return nests.contains(op); }

  /// Call when there has been an edit of `op` or in it. It may be gone.
  void markDirty(Operation *op) {
    nests.erase(op);
    forgetLastSearch();
  }

  /// The clean nest that is `op` or holds it, or null.
  Operation *findAround(Operation *op) {
    if (nests.empty())
      return nullptr;
    if (op->getBlock() == lastBlock)
      return lastNest;
    Operation *top = op;
    for (unsigned depth = 0; top && depth <= kMaxDepth; ++depth) {
      Operation *parent = top->getParentOp();
      if (parent == holder)
        break;
      top = parent;
    }
    Operation *nest = top && contains(top) ? top : nullptr;
    if (top != op) {
      lastBlock = op->getBlock();
      lastNest = nest;
    }
    return nest;
  }

  void noteOpaqueVisit(Operation *nest, Operation *op) {
    opaqueVisits.emplace_back(nest, op);
  }

  template <typename Callback>
  void forEachOpaqueVisit(Callback &&callback) const {
    for (auto [nest, op] : opaqueVisits)
      if (contains(nest))
        callback(op);
  }

private:
  void forgetLastSearch() {
    lastBlock = nullptr;
    lastNest = nullptr;
  }

  Operation *holder = nullptr;
  DenseSet<Operation *> nests;
  /// Each op after its nest. It may be gone unless the nest is still clean.
  SmallVector<std::pair<Operation *, Operation *>, 0> opaqueVisits;
  /// Most ops are in the block of the one before.
  Block *lastBlock = nullptr;
  Operation *lastNest = nullptr;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_CLEANNESTS_H
