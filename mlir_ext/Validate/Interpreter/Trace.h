//===- Trace.h - What runs have come across ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_TRACE_H
#define MLIR_EXT_VALIDATE_INTERPRETER_TRACE_H

#include "mlir_ext/Validate/Machine.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ext::detail {

/// An op and one of its slots. See `ComparedPair`.
using Site = std::pair<Operation *, unsigned>;

/// The pairs that one site has compared.
struct SiteRecord {
  /// For the difference of a pair.
  enum Class : uint8_t {
    FarBelow = 1,
    JustBelow = 2,
    Equal = 4,
    JustAbove = 8,
    FarAbove = 16
  };

  Wide getDistance() const { return nearest.lhs - nearest.rhs; }
  bool hasBeenBelow() const { return classes & (FarBelow | JustBelow); }
  bool hasBeenAbove() const { return classes & (FarAbove | JustAbove); }
  bool hasMetEdge() const {
    constexpr uint8_t edge = JustBelow | Equal | JustAbove;
    return (classes & edge) == edge;
  }

  ComparedPair nearest = {0, 0};
  uint8_t classes = 0;
};

/// The blocks and comparisons of one run, or of several.
struct Trace {
  Trace();

  struct BlockRecord {
    /// The execution of the op around the block in which it last ran.
    int64_t execution = -1;
    bool hasRepeated = false;
  };

  void noteBlock(Block *block, int64_t execution) {
    BlockRecord &record = blocks[block];
    record.hasRepeated |=
        std::exchange(record.execution, execution) == execution;
  }
  void noteComparison(Operation *op, const ComparedPair &pair);
  /// Returns whether `other` has seen anything new.
  bool merge(const Trace &other);

  DenseMap<Block *, BlockRecord> blocks;
  llvm::MapVector<Site, SiteRecord> sites;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_TRACE_H
