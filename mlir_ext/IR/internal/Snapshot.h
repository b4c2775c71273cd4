//===- Snapshot.h - A unit as it once was -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_SNAPSHOT_H
#define MLIR_EXT_IR_INTERNAL_SNAPSHOT_H

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

/// Tells whether a unit is as it was, in all that a verifier can read of it.
/// The ops that it was taken of may be gone.
class Snapshot {
public:
  /// Takes the unit, and then the ops in it in program order. `header` is
  /// `hashHeader(op)`.
  void add(Operation *op, uint64_t header) {
    ops.push_back(op);
    hasher.add(hashState(op, header));
  }
  void clear() {
    ops.clear();
    hasher = {};
  }
  size_t size() const { return ops.size(); }

  bool matches(Operation *unit) const;

  /// As `walkOps`. Where the unit still has the same ops, it is several times
  /// as fast, as it knows what to fetch from memory.
  template <typename Enter>
  bool walk(Operation *unit, Enter &&enter) const {
    constexpr size_t kLookAhead = 12;
    size_t position = 0;
    return walkOps(unit, [&](Operation *op) {
      if (position + kLookAhead < ops.size())
        prefetchOp(ops[position + kLookAhead]);
      ++position;
      return enter(op);
    });
  }

private:
  static uint64_t hashState(Operation *op, uint64_t header);

  std::vector<Operation *> ops;
  Hasher hasher;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_SNAPSHOT_H
