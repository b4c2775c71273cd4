//===- Rewiring.h - Gives an op other producers -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_SELFTEST_REWIRING_H
#define MLIR_EXT_UPSTREAM_SELFTEST_REWIRING_H

#include "mlir_ext/Support/Random.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ext::detail {

/// The ops of all programs, by the kind of value that they give.
class Donors {
public:
  void add(Operation *op);
  /// An op whose result is like `type`, or null. Each name is equally likely,
  /// unless a dialect is `preferred`.
  Operation *pick(Type type, Dialect *preferred, Random &random) const;
  Operation *pickConstant(Type type, Random &random) const;

private:
  using Ops = std::vector<Operation *>;
  DenseMap<Type, llvm::MapVector<OperationName, Ops>> byKind;
  DenseMap<Type, Ops> constants;
};

/// For as long as this lives, `op` takes other operands: constants, one value
/// twice, copies of a donor that read what `op` read, or its own producer with
/// a constant a little off. A new fold of upstream's is most often for such a
/// pair, and this is far quicker than a copy of the program.
///
///   minsi %x, %y  ->  minsi %x, (maxsi %x, %y)
class Rewiring {
public:
  Rewiring(Operation *op, const Donors &donors, Random &random);
  ~Rewiring();

  bool isValid() const;

private:
  Value drawLeaf(Type type, int constantPercent);
  Value copyOnLeaves(Operation *donor);
  /// `old`, but with an integer a little off that is at most `depth` ops back.
  Value drawNeighbour(Value old, unsigned depth);
  Value keep(Operation *temporary) {
    return temporaries.emplace_back(temporary)->getResult(0);
  }

  Operation *op;
  const Donors &donors;
  Random &random;
  OpBuilder builder;
  SmallVector<Value> originals;
  SmallVector<Operation *> temporaries;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_SELFTEST_REWIRING_H
