//===- QuietNests.h - What a later sweep can pass over ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_QUIETNESTS_H
#define MLIR_EXT_REWRITE_INTERNAL_QUIETNESTS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// A nest is an op with regions that stands directly in a function. It is quiet
/// if every op in it has been visited, and nothing in it has been edited or
/// suspected since. A sweep need not enter it: preconditions and our own
/// predictions read only the nest and what makes its ops suspects, so they
/// would say the same again.
///
/// Any other code may read anything. An op on which such code has run is
/// probed, and the confirming sweep visits it wherever it is.
class QuietNests {
public:
  /// A nest that is this deep is never quiet, which keeps a search short.
  static constexpr unsigned kMaxDepth = 32;

  void clear() {
    nests.clear();
    probed.clear();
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
  void disturb(Operation *op) {
    nests.erase(op);
    forgetLastSearch();
  }

  /// The quiet nest that is `op` or holds it, or null.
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

  void noteProbed(Operation *nest, Operation *op) {
    probed.emplace_back(nest, op);
  }

  template <typename Callback>
  void forEachProbed(Callback &&callback) const {
    for (auto [nest, op] : probed)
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
  /// Each op after its nest. It may be gone unless the nest is still quiet.
  SmallVector<std::pair<Operation *, Operation *>, 0> probed;
  /// Most ops are in the block of the one before.
  Block *lastBlock = nullptr;
  Operation *lastNest = nullptr;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_QUIETNESTS_H
